#include <amk/problems/readers/number.hpp>

#include <charconv>

namespace amk {
namespace {

constexpr Weight saturated = std::numeric_limits<Weight>::max();

Number of_digits(bool is_negative, std::string digits, int decimals) {
  digits.erase(0, digits.find_first_not_of('0'));
  const std::string text = (is_negative ? "-0" : "0") + digits;
  Number number{.decimals = decimals};
  if (std::from_chars(text.data(), text.data() + text.size(), number.value).ec == std::errc())
    return number;
  return {is_negative ? -saturated : saturated, std::move(digits), decimals};
}

/// Takes the sign and the digits that start `text`.
bool take_sign(std::string_view& text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  return is_negative;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

void add_decimal(Model& model) {
  ++model.decimals;
  Model::CostSizes& sizes = model.cost_sizes;
  if (sizes.soft_rows > max_weight_sum / 10) throw weight_limit_error("objective", model.decimals);
  sizes.soft_rows *= 10;
  sizes.negative_soft_rows *= 10;
  if (model.objective) model.objective->best_cost *= 10;
  if (model.top) model.top = Number{*model.top}.with_decimals(1).value;
  if (sizes.soft_rows == 0) return;
  for (Weight& weight : model.soft.weights) weight *= 10;
  for (GeneralRow& row : model.general) {
    if (row.weight) *row.weight *= 10;
  }
}

}  // namespace

Number Number::with_decimals(int count) const {
  if (count == decimals) return *this;
  std::string text = is_large() ? digits : std::to_string(value).substr(value < 0 ? 1 : 0);
  text.resize(
      static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, std::ssize(text) + count - decimals)),
      '0');
  return of_digits(value < 0, std::move(text), count);
}

std::optional<Number> parse_number(std::string_view text) {
  const bool is_negative = take_sign(text);
  std::string digits(take_digits(text));
  int decimals = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    digits += fraction;
    decimals = static_cast<int>(fraction.size());
  }
  if (text.size() > 2 && (text[0] == 'e' || text[0] == 'E') && (text[1] == '+' || text[1] == '-')) {
    text.remove_prefix(1);
    const int sign = take_sign(text) ? -1 : 1;
    const std::string_view exponent = take_digits(text);
    if (exponent.empty() || exponent.size() > 3) return std::nullopt;
    decimals -= sign * std::stoi(std::string(exponent));
  }
  if (digits.empty() || !text.empty()) return std::nullopt;
  const std::size_t last = digits.find_last_not_of('0');
  if (last == std::string::npos) return Number();
  const auto zeros = static_cast<int>(digits.size() - 1 - last);
  return of_digits(is_negative, std::move(digits), decimals)
      .with_decimals(std::max(0, decimals - zeros));
}

bool reaches(const Number& weight, const Number& top) {
  if (weight.decimals != top.decimals) {
    const int decimals = std::max(weight.decimals, top.decimals);
    return reaches(weight.with_decimals(decimals), top.with_decimals(decimals));
  }
  if (weight.value != top.value) return weight.value > top.value;
  return std::pair(weight.digits.size(), weight.digits) >= std::pair(top.digits.size(), top.digits);
}

Weight to_cost_units(Model& model, const Number& cost) {
  while (model.decimals < cost.decimals) add_decimal(model);
  return cost.with_decimals(model.decimals).value;
}

Weight to_bound(const Model& model, std::string_view text) {
  const std::optional<Number> bound = parse_number(text);
  if (!bound) throw InputError("the bound must be a number, not '" + std::string(text) + "'");
  const Weight units = bound->with_decimals(model.decimals).value;
  // It was rounded toward 0, and must be rounded toward the better costs.
  const int better = model.objective && model.objective->maximize ? 1 : -1;
  const bool got_worse = bound->decimals > model.decimals && (bound->value > 0) == (better > 0);
  return got_worse && units > -saturated && units < saturated ? units + better : units;
}

}  // namespace amk
