#include <amk/problems/readers/number.hpp>

#include <charconv>

namespace amk {
namespace {

constexpr Weight saturated = std::numeric_limits<Weight>::max();

/// `digits`, with so many zeros after them, or cut by so many places if `zeros` is negative.
Number of_digits(bool is_negative, std::string digits, std::int64_t zeros, int decimals) {
  digits.resize(static_cast<std::size_t>(std::max<std::int64_t>(0, std::ssize(digits) + zeros)),
                '0');
  const std::string text = (is_negative ? "-0" : "0") + digits;
  Number number{.decimals = decimals};
  if (std::from_chars(text.data(), text.data() + text.size(), number.value).ec == std::errc())
    return number;
  return {is_negative ? -saturated : saturated, std::move(digits), decimals};
}

std::size_t after_sign(std::string_view text, std::size_t at) {
  return at < text.size() && (text[at] == '+' || text[at] == '-') ? at + 1 : at;
}

std::size_t after_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] >= '0' && text[at] <= '9') ++at;
  return at;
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

DecimalText::DecimalText(std::string_view text) : is_negative(text.starts_with('-')) {
  const std::size_t start = after_sign(text, 0);
  const std::size_t point = after_digits(text, start);
  const std::size_t end =
      text.substr(point).starts_with('.') ? after_digits(text, point + 1) : point;
  digits = text.substr(start, end - start);
  std::erase(digits, '.');
  if (digits.empty()) return;
  length = end;
  if (const std::size_t first = after_sign(text, end + 1);
      after_digits(text, first) > first && (text[end] == 'e' || text[end] == 'E')) {
    length = after_digits(text, first);
    power = text.substr(end + 1, length - end - 1);
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.empty()) return;
  // A power that overflows leaves this as it is.
  int stated = power.empty() ? 0 : std::numeric_limits<int>::max();
  std::from_chars(power.begin() + (power.starts_with('+') ? 1 : 0), power.end(), stated);
  exponent = static_cast<std::int64_t>(point - start) - std::ssize(digits) + stated;
  digits.erase(0, digits.find_first_not_of('0'));
}

Number Number::with_decimals(int count) const {
  if (count == decimals) return *this;
  return of_digits(value < 0, is_large() ? digits : std::to_string(value).substr(value < 0 ? 1 : 0),
                   count - decimals, count);
}

std::optional<Number> parse_number(std::string_view text) {
  auto [length, is_negative, digits, exponent, power] = DecimalText(text);
  const bool has_plain_power = power.empty() || (after_sign(power, 0) == 1 && power.size() <= 4);
  if (text.empty() || length != text.size() || !has_plain_power) return std::nullopt;
  const auto decimals = static_cast<int>(std::max<std::int64_t>(0, -exponent));
  return of_digits(is_negative, std::move(digits), exponent + decimals, decimals);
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
