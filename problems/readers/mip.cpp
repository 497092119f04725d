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

std::size_t after_sign(std::string_view text, std::size_t at) {
  return at < text.size() && (text[at] == '+' || text[at] == '-') ? at + 1 : at;
}

std::size_t after_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] >= '0' && text[at] <= '9') ++at;
  return at;
}

bool is_infinite(MipNumber number) {
  for (; number.digits / 10 != 0; number.digits /= 10) ++number.exponent;
  return number.exponent >= infinite_exponent;
}

/// Of a number that has no sign.
MipNumber exact_value(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, mark));
  const auto point = static_cast<std::int64_t>(std::min(digits.find('.'), digits.size()));
  std::erase(digits, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.empty()) return {};
  std::int64_t exponent = point - std::ssize(digits);
  digits.erase(0, digits.find_first_not_of('0'));
  if (mark < text.size()) {
    // A power that overflows leaves this as it is.
    int power = std::numeric_limits<int>::max();
    std::from_chars(text.begin() + mark + (text[mark + 1] == '+' ? 2 : 1), text.end(), power);
    exponent += power;
  }
  if (digits.size() > most_significant_digits || std::abs(exponent) > largest_exponent) {
    throw LimitError(
        fmt::format("a number has more than {} significant digits, or an exponent past {}",
                    most_significant_digits, largest_exponent));
  }
  return {std::stoll(digits), static_cast<int>(exponent)};
}

}  // namespace

std::size_t MipNumber::length_in(std::string_view text) {
  const std::size_t start = after_sign(text, 0);
  std::size_t end = after_digits(text, start);
  const bool has_point = end < text.size() && text[end] == '.';
  if (has_point) end = after_digits(text, end + 1);
  if (end - start == (has_point ? 1 : 0)) return 0;
  if (end == text.size() || (text[end] != 'e' && text[end] != 'E')) return end;
  const std::size_t power = after_sign(text, end + 1);
  return after_digits(text, power) > power ? after_digits(text, power) : end;
}

std::optional<MipNumber> MipNumber::parse(std::string_view text) {
  const std::int64_t sign = text.starts_with('-') ? -1 : 1;
  const std::string_view rest = text.substr(after_sign(text, 0));
  if (same_name(rest, "inf") || same_name(rest, "infinity")) return {{sign, largest_exponent}};
  if (text.empty() || length_in(text) != text.size()) return std::nullopt;

  MipNumber number = exact_value(rest);
  if (number.exponent < 0 && number.digits >= past_exact_doubles) {
    double nearest = 0;
    std::from_chars(rest.begin(), rest.end(), nearest);
    const MipNumber shortest = exact_value(fmt::format("{}", nearest));
    if (nearest != 0 && shortest.digits < past_exact_doubles) {
      number = {shortest.digits, shortest.exponent, true};
    }
  }
  return sign < 0 ? -number : number;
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
