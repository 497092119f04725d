#pragma once

#include <amk/problems/weighted_constraint.hpp>

#include <vector>

namespace amk {

/// Literals, or DIMACS words, as the terms of their count. It fills and returns `terms`, so that a
/// loop over rows allocates once.
std::vector<WeightedLit>& with_unit_weights(const auto& literals, std::vector<WeightedLit>& terms) {
  terms.clear();
  for (const auto literal : literals) terms.push_back({1, Lit(literal)});
  return terms;
}

}  // namespace amk
