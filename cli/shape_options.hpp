#pragma once

#include <amk/encoders/cardinality/shape.hpp>
#include <amk/problems/weighted_constraint.hpp>
#include <amk/support/arguments.hpp>

namespace amk {

/// `-n N --at-most K` and its kin, as `amk encode` and `amk size` take them.
class ShapeOptions {
 public:
  void declare(Command& command);

  /// Whether `-n` or a bound was given.
  bool given() const { return n_ || at_most_ || at_least_ || exactly_; }
  /// Throws an InputError if `-n` or the bound is missing.
  Shape shape() const;
  /// The bound on these terms, which take the place of `-n`.
  WeightedConstraint bound_on(std::span<const WeightedLit> terms) const;

 private:
  void require_bound() const;

  std::optional<std::int64_t> n_;
  std::optional<std::int64_t> at_most_;
  std::optional<std::int64_t> at_least_;
  std::optional<std::int64_t> exactly_;
};

}  // namespace amk
