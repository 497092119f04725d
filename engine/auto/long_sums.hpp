#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// Below this, any tree is near enough to the best.
inline constexpr std::size_t shortest_long_sum = 24;

/// One side of a constraint: positive weights, no variable twice, and a sum of `bound` or less.
struct LongSum {
  std::vector<WeightedLit> terms;
  Weight bound;
};

struct SplitModel {
  /// All of the model but the sums.
  Model rest;
  std::vector<LongSum> sums;
};

/// Takes out the few constraints that stand out by their length, such as a bound on an objective.
/// None if there are none, or many: those are rows of a grid, whose given order lines them up.
std::optional<SplitModel> split_off_long_sums(const Model& model, bool weighted_too,
                                              std::size_t least_length = shortest_long_sum);

/// The model with the cardinality constraints over one set of variables all in the order of the
/// first, so that their counters line up. None if they are so already.
std::optional<Model> with_aligned_counters(const Model& model);

}  // namespace amk
