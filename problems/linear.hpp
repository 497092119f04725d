#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <array>
#include <string_view>
#include <vector>

namespace amk {

enum class Relation { less, at_most, equal, at_least, greater, unequal };

/// The relation that holds exactly when `relation` does not.
constexpr Relation opposite(Relation relation) {
  using enum Relation;
  return std::array{at_least, greater, unequal, less, at_most, equal}[std::size_t(relation)];
}

/// The relation with its sides exchanged.
constexpr Relation mirrored(Relation relation) {
  using enum Relation;
  return std::array{greater, at_least, equal, at_most, less, unequal}[std::size_t(relation)];
}

/// The ends of the sums that a relation other than `!=` allows.
constexpr std::optional<Wide> lowest_sum(Relation relation, Wide bound) {
  if (relation < Relation::equal) return std::nullopt;
  return relation == Relation::greater ? bound + 1 : bound;
}
constexpr std::optional<Wide> highest_sum(Relation relation, Wide bound) {
  if (relation > Relation::equal) return std::nullopt;
  return relation == Relation::less ? bound - 1 : bound;
}

constexpr bool compares(Wide sum, Relation relation, Wide bound) {
  if (relation == Relation::unequal) return sum != bound;
  return lowest_sum(relation, bound).value_or(sum) <= sum &&
         sum <= highest_sum(relation, bound).value_or(sum);
}

/// Quotients rounded down and up, for a divisor of either sign. Most rows divide by 1, and a
/// division of 128 bits is slow.
constexpr Wide floor_divide(Wide a, Wide b) {
  return b == 1 ? a : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
constexpr Wide ceil_divide(Wide a, Wide b) { return -floor_divide(-a, b); }

/// A linear constraint as a modeller writes it: `terms relation bound`. The terms are borrowed.
struct Linear {
  std::span<const WeightedLit> terms;
  Relation relation;
  Weight bound;

  Linear with(Relation other) const { return {terms, other, bound}; }
};

/// One comparison, or two for a range, or none if any sum will do. The guard is left out.
std::vector<Linear> comparisons_in(const WeightedConstraint& row);

/// Whether a model takes these terms: all of one size, or within max_weight_sum.
bool is_within_limit(std::span<const WeightedLit> terms);

/// The clause that says the same, if the weights are of one size and there is one.
std::optional<std::vector<Lit>> as_clause(const Linear& constraint);

/// The refusal of weights past max_weight_sum. `owner` is "constraint" or "objective".
LimitError weight_limit_error(std::string_view owner, int decimals = 0);

}  // namespace amk
