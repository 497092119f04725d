#pragma once

#include <amk/problems/model.hpp>

#include <vector>

namespace amk::weighted {

/// What follows from a model's longest weighted constraint, which is as a rule a bound on a cost,
/// when multiples of the other constraints are added to it (Glover's surrogate constraint, 1968).
/// The best multiples are the prices of the linear relaxation. They leave each literal its reduced
/// cost, and leave of the bound only its gap to the relaxation. Clause learning does not find such
/// sums by itself.
struct Consequences {
  /// Literals that are true, as their negations cost more than the gap. Sorted.
  std::vector<Lit> fixed;
  /// These add up to at most `bound`, which is negative if the model has no solution.
  std::vector<WeightedLit> terms;
  Weight bound = 0;

  /// The constraint without the fixed variables. It borrows `storage`.
  WeightedConstraint simplified(WeightedConstraint constraint,
                                std::vector<WeightedLit>& storage) const;
};

/// Nothing, unless the gap is much less than the bound. The prices are found in floating point and
/// may be poor, but the sum is made in integers and always holds.
Consequences find_consequences(const Model& model);

}  // namespace amk::weighted
