#pragma once

#include <amk/problems/constraint.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>

namespace amk {

/// All of a constraint that decides its formula's size.
struct Shape {
  std::int64_t n = 0;
  std::int64_t at_least = 0;
  std::int64_t at_most = Constraint::unbounded;
  bool guarded = false;

  static Shape of(const Constraint& constraint) {
    return {std::ssize(constraint.literals), constraint.at_least, constraint.at_most,
            constraint.guard.has_value()};
  }

  bool impossible() const { return std::max<std::int64_t>(at_least, 0) > std::min(at_most, n); }

  // A possible constraint is two upper bounds, each from 0 to n.
  std::int64_t most_true() const { return std::min(at_most, n); }
  std::int64_t most_false() const { return n - std::max<std::int64_t>(at_least, 0); }

  /// Whether an encoding for bounds up to `max_k`, or for any if there is none, will do.
  bool within(std::optional<int> max_k) const {
    // Past that it can still write one clause or nothing.
    const auto fits = [&](std::int64_t k) { return k <= *max_k || k >= n - 1; };
    return !max_k || impossible() || (fits(most_true()) && fits(most_false()));
  }

  /// Whether the whole constraint is units, one clause or nothing.
  bool trivial() const {
    const auto [tight, loose] =
        std::minmax({impossible() ? 0 : most_true(), impossible() ? 0 : most_false()});
    return tight == 0 || (tight >= n - 1 && loose == n);
  }
};

/// Such as "at most 2 of 4". The guard is left out.
std::string to_string(const Shape& shape);

}  // namespace amk
