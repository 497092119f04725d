#pragma once
#include <cstdlib>
#define KNOB(name, value) ([] { static const double v = getenv(#name) ? atof(getenv(#name)) : (value); return v; }())
#define IKNOB(name, value) static_cast<std::uint64_t>(KNOB(name, value))
#define TRACE(...) do { if (KNOB(TR, 0) != 0) fprintf(stderr, __VA_ARGS__); } while (0)
