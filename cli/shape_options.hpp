#pragma once

#include <amk/encoders/cardinality/shape.hpp>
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

 private:
  std::optional<std::int64_t> n_;
  std::optional<std::int64_t> at_most_;
  std::optional<std::int64_t> at_least_;
  std::optional<std::int64_t> exactly_;
};

}  // namespace amk
