#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <string_view>
#include <vector>

namespace amk {

enum class Relation { less, at_most, equal, at_least, greater, unequal };

/// The relation that holds exactly when `relation` does not.
constexpr Relation opposite(Relation relation) {
  using enum Relation;
  switch (relation) {
    case less:
      return at_least;
    case at_most:
      return greater;
    case equal:
      return unequal;
    case at_least:
      return less;
    case greater:
      return at_most;
    default:
      return equal;
  }
}

/// A linear constraint as a modeller writes it: `terms relation bound`. The terms are borrowed.
struct Linear {
  std::span<const WeightedLit> terms;
  Relation relation;
  Weight bound;

  Linear with(Relation other) const { return {terms, other, bound}; }
};

/// Whether a model takes these terms: all of one size, or within max_weight_sum.
bool is_within_limit(std::span<const WeightedLit> terms);

/// The clause that says the same, if the weights are of one size and there is one.
std::optional<std::vector<Lit>> as_clause(const Linear& constraint);

/// The refusal of weights past max_weight_sum. `owner` is "constraint" or "objective".
LimitError weight_limit_error(std::string_view owner, int decimals = 0);

}  // namespace amk
