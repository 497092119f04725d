#pragma once

#include <amk/cnf/inequality.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace amk {

using Weight = std::int64_t;

/// The most that the absolute weights of one constraint or objective may add up to.
inline constexpr Weight max_weight_sum = std::numeric_limits<Weight>::max() - 1;

struct WeightedLit {
  Weight weight;
  Lit literal;
  friend bool operator==(const WeightedLit&, const WeightedLit&) = default;
};

/// The weights of the true literals add up to between `at_least` and `at_most`. Weights may be
/// negative or 0, a variable may repeat, and any bounds are allowed. The terms are borrowed.
struct WeightedConstraint {
  static constexpr Weight unbounded = std::numeric_limits<Weight>::max();

  std::span<const WeightedLit> terms;
  Weight at_least = -unbounded;
  Weight at_most = unbounded;
  /// If given, the constraint holds only when this is true.
  std::optional<Lit> guard = std::nullopt;

  WeightedConstraint only_if(Lit condition) const { return {terms, at_least, at_most, condition}; }
};

inline WeightedConstraint sum_at_most(Weight bound, std::span<const WeightedLit> terms) {
  return {terms, -WeightedConstraint::unbounded, bound};
}
inline WeightedConstraint sum_at_least(Weight bound, std::span<const WeightedLit> terms) {
  return {terms, bound};
}
inline WeightedConstraint sum_exactly(Weight sum, std::span<const WeightedLit> terms) {
  return {terms, sum, sum};
}

}  // namespace amk
