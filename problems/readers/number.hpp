#pragma once

#include <amk/problems/model.hpp>

#include <string_view>

namespace amk {

/// The number that a text starts with, as in `-1.5e3`: `digits` times ten to the `exponent`.
struct DecimalText {
  explicit DecimalText(std::string_view text);

  /// In bytes; 0 if there is no number.
  std::size_t length = 0;
  bool is_negative = false;
  /// With no zero at either end.
  std::string digits;
  std::int64_t exponent = 0;
  /// What follows the `e`.
  std::string_view power;
};

/// An exact decimal number of any length, in units of 10^-decimals.
struct Number {
  /// If the number is large: the nearest that fits, with room to negate it.
  std::int64_t value = 0;
  /// Empty unless the units are past 64 bits; then without their sign and leading zeros.
  std::string digits = {};
  int decimals = 0;

  bool is_large() const { return !digits.empty(); }
  /// In other units. Fewer decimals round toward 0.
  Number with_decimals(int count) const;
};

/// Takes `12`, `-0.5`, `+.5` or `1e-05`, and gives it the fewest decimals. An exponent needs its
/// sign, as programs print it: `3e1` may be a slip for 3 times the variable e1.
std::optional<Number> parse_number(std::string_view text);

/// Whether a weight is at least a file's top weight, which makes its constraint hard.
bool reaches(const Number& weight, const Number& top);

/// A soft row's weight or the top cost in the model's units, which become finer if it needs that.
/// The objective has no terms yet. Throws a LimitError.
Weight to_cost_units(Model& model, const Number& cost);

/// "This cost or better" in the model's units. Throws an InputError if `text` is no number.
Weight to_bound(const Model& model, std::string_view text);

}  // namespace amk
