#pragma once

#include <amk/bench/cases/catalogue.hpp>

namespace amk {

/// The whole of a Google Benchmark program over those cases. Returns the exit code.
int run_benchmark_program(const Catalogue& catalogue, int argc, char** argv);

}  // namespace amk
