// MixedRadix: a few digits, each in the order encoding. x + c <= y takes a few clauses for each
// value of a digit, and bounds still propagate from the highest digit down.

#include <amk/encoders/integer/encoded_integer.hpp>

#include <bit>

namespace amk::integer {
namespace {

constexpr int most_bits_per_digit = 5;

/// The radix is a power of two, so that the digits of any two variables line up in a sum.
ChainSum encode_mixed_radix(EncodedInteger& x) {
  const auto width = static_cast<std::uint64_t>(x.domain().max() - x.domain().min());
  const auto bits = static_cast<int>(std::bit_width(width));
  const int digits = std::max(2, (bits + most_bits_per_digit - 1) / most_bits_per_digit);
  return x.make_digits(Value{1} << (bits + digits - 1) / digits);
}

}  // namespace

constexpr IntegerEncoding mixed_radix{"MixedRadix", "Tanjo et al. 2012", 2 * no_bound,
                                      encode_mixed_radix};

}  // namespace amk::integer
