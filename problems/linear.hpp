#pragma once

#include <amk/problems/weighted_constraint.hpp>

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

}  // namespace amk
