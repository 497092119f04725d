#pragma once

// Rows as a proof states them.

#include <amk/cnf/inequality.hpp>
#include <amk/problems/constraint.hpp>
#include <amk/problems/weighted_constraint.hpp>

namespace amk {

/// One bound of a row, with the guard if it has one. A bound that says nothing has a degree of 0 or
/// less once it is normalized; a proof holds no such side.
Inequality at_least_side(const WeightedConstraint& row);
Inequality at_most_side(const WeightedConstraint& row);
Inequality at_least_side(const Constraint& row);
Inequality at_most_side(const Constraint& row);

}  // namespace amk
