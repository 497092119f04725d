#include <amk/cnf/names.hpp>
#include <amk/problems/readers/mip.hpp>

#include <fmt/format.h>

#include <charconv>

namespace amk {
namespace {

constexpr std::size_t most_significant_digits = 18;
/// Enough for any double.
constexpr int largest_exponent = 400;
constexpr int infinite_exponent = 20;
/// Any number of up to 15 digits comes back from a double as it was.
constexpr std::int64_t past_exact_doubles = 1'000'000'000'000'000;

bool is_infinite(MipNumber number) {
  for (; number.digits / 10 != 0; number.digits /= 10) ++number.exponent;
  return number.exponent >= infinite_exponent;
}

/// Without its sign.
MipNumber exact_value(const DecimalText& number) {
  if (number.digits.size() > most_significant_digits ||
      std::abs(number.exponent) > largest_exponent) {
    throw LimitError(
        fmt::format("a number has more than {} significant digits, or an exponent past {}",
                    most_significant_digits, largest_exponent));
  }
  return {number.digits.empty() ? 0 : std::stoll(number.digits), static_cast<int>(number.exponent)};
}

}  // namespace

std::optional<MipNumber> MipNumber::parse(std::string_view text) {
  const DecimalText stated(text);
  const std::string_view rest = text.substr(stated.is_negative || text.starts_with('+') ? 1 : 0);
  MipNumber number{1, largest_exponent};
  if (!same_name(rest, "inf") && !same_name(rest, "infinity")) {
    if (text.empty() || stated.length != text.size()) return std::nullopt;
    number = exact_value(stated);
  }
  if (number.exponent < 0 && number.digits >= past_exact_doubles) {
    double nearest = 0;
    std::from_chars(rest.begin(), rest.end(), nearest);
    const MipNumber shortest = exact_value(DecimalText(fmt::format("{}", nearest)));
    if (nearest != 0 && shortest.digits < past_exact_doubles) {
      number = {shortest.digits, shortest.exponent, true};
    }
  }
  return stated.is_negative ? -number : number;
}

void MipBounds::set(Relation relation, MipNumber value) {
  const bool is_far = is_infinite(value);
  if (relation != Relation::at_most) {
    lower = is_far && value.digits < 0 ? std::nullopt : std::optional(value);
  }
  if (relation != Relation::at_least) {
    upper = is_far && value.digits > 0 ? std::nullopt : std::optional(value);
  }
}

}  // namespace amk
