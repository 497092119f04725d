#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// A family of integer models that differ in the width of their domains. Each is built round a
/// solution, so it is known to have one.
struct IntegerWorkload {
  std::string_view name;
  std::string_view summary;
  Model (*build)(int width, std::uint64_t seed);
  std::vector<int> widths;
};

std::span<const IntegerWorkload> integer_workloads();

}  // namespace amk
