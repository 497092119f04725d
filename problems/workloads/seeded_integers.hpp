#pragma once

// Small models with every kind of integer row, and their solutions by brute force.

#include <amk/problems/model.hpp>

#include <set>

namespace amk {

inline constexpr unsigned seeded_row_kinds = 16;

/// Has three integers and an objective. Its first row is of the kind `seed % seeded_row_kinds`.
Model seeded_integer_model(unsigned seed);

/// The same solutions and one more Boolean, which is true. The encoders take the three integers to
/// reach `width` on either side of 0.
Model widened(Model seeded, Value width);

/// A solution as the integers' values, followed by 0 or 1 for each Boolean.
using IntegerPoint = std::vector<Value>;
std::set<IntegerPoint> solutions_by_brute_force(const Model& model);

}  // namespace amk
