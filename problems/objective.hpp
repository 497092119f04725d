#pragma once

#include <amk/problems/general_row.hpp>

#include <vector>

namespace amk {

/// What a model optimises, as a *penalty* to minimise, which is never negative. The *cost* is the
/// same in the file's own terms, with its constant and its sign. In a flat model the penalty is the
/// weights of the true `terms`; in a stated one, `products` and the soft rows add to that.
struct Objective {
  /// Weights are positive, and no variable repeats.
  std::vector<WeightedLit> terms;
  /// The cost at a penalty of 0.
  Weight best_cost = 0;
  bool maximize = false;

  /// Only in a stated model: an objective with products, in place of `terms`. A term with a
  /// negative weight adds its size to the penalty where it is false.
  Polynomial products = {};
  /// How many rows were stated before it. Its products get their helpers there.
  std::size_t rows_before = 0;

  /// Only in a flat model: a higher penalty is no solution, by Model::top or Model::bound.
  std::optional<Weight> max_penalty = std::nullopt;
  /// Only in a flat model: the helpers among the terms that let a soft row be broken. Each stands
  /// in that row's clause, or its negation is the guard, so it may be true without need.
  std::vector<Var> relaxations = {};

  Weight cost(Weight penalty) const { return maximize ? best_cost - penalty : best_cost + penalty; }
  /// The penalty at that cost, which need not be one that can be reached.
  Wide penalty(Wide cost) const { return maximize ? best_cost - cost : cost - best_cost; }

  /// Makes any terms those of the penalty: merges each variable's, in the order of their first
  /// appearance, and moves what they always add up to into the best cost.
  void set_terms(std::span<const WeightedLit> any_terms);

  friend bool operator==(const Objective&, const Objective&) = default;
};

}  // namespace amk
