#pragma once

#include <amk/problems/weighted_constraint.hpp>

#include <vector>

namespace amk {

/// What a model optimises, as a *penalty* to minimise: the weights of the true literals. The *cost*
/// is the same in the file's own terms, with its constant and its sign.
struct Objective {
  /// Weights are positive, and no variable repeats.
  std::vector<WeightedLit> terms;
  /// The cost at a penalty of 0.
  Weight best_cost = 0;
  bool maximize = false;
  /// A higher penalty is no solution, as under WBO's `soft: TOP`.
  std::optional<Weight> max_penalty = std::nullopt;
  /// The helpers among the terms that let a soft constraint be broken. Each stands in that
  /// constraint's clause, or its negation is the guard, so it may be true without need.
  std::vector<Var> relaxations = {};

  Weight cost(Weight penalty) const { return maximize ? best_cost - penalty : best_cost + penalty; }
  friend bool operator==(const Objective&, const Objective&) = default;
};

}  // namespace amk
