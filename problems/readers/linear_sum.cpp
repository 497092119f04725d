#include <amk/problems/readers/exact.hpp>
#include <amk/problems/readers/linear_sum.hpp>

#include <array>

namespace amk {
namespace {

/// A spelling comes before those that it starts with.
constexpr std::array<std::pair<std::string_view, Relation>, 10> relation_spellings{{
    {">=", Relation::at_least},
    {"<=", Relation::at_most},
    {"==", Relation::equal},
    {"=", Relation::equal},
    {"<", Relation::less},
    {">", Relation::greater},
    {"!=", Relation::unequal},
    {"\xE2\x89\xA5", Relation::at_least},
    {"\xE2\x89\xA4", Relation::at_most},
    {"\xE2\x89\xA0", Relation::unequal},
}};

Exact exact(const Number& stated, int decimals) {
  const Number number = stated.with_decimals(decimals);
  if (!number.is_large()) return number.value;
  const Exact size(number.digits);
  return number.value < 0 ? -size : size;
}

}  // namespace

bool at_relation(const Scanner& in) {
  const char first = in.peek();
  if (first != '!' && first != '\xE2') return first >= '<' && first <= '>';
  return std::ranges::any_of(relation_spellings, [&](auto entry) { return in.at(entry.first); });
}

std::optional<Relation> accept_relation(Scanner& in) {
  if (!at_relation(in)) return std::nullopt;
  for (const auto& [spelling, relation] : relation_spellings) {
    if (in.accept(spelling)) return relation;
  }
  return std::nullopt;
}

void LinearSum::clear() {
  row_.sum.terms.clear();
  row_.sum.more_factors.clear();
  row_.long_numbers.clear();
  row_.conditions.clear();
  row_.is_equivalence = false;
  row_.weight.reset();
  exact_weights_.clear();
  constants_.clear();
}

GeneralRow& LinearSum::compared(Relation relation, const Number& bound) {
  row_.relation = relation;
  row_.bound = bound.value;
  const bool is_short =
      exact_weights_.empty() && constants_.empty() && !bound.is_large() && bound.decimals == 0;
  if (!is_short || !is_within_limit(row_.sum.terms)) compare_exactly(bound);
  return row_;
}

void LinearSum::compare_exactly(const Number& stated_bound) {
  const int places = std::max(decimals(), stated_bound.decimals);
  std::vector<Exact> weights;
  weights.reserve(row_.sum.terms.size());
  for (const WeightedLit& term : row_.sum.terms) weights.push_back(exact({term.weight}, places));
  for (const auto& [index, weight] : exact_weights_) weights[index] = exact(weight, places);
  Exact bound = exact(stated_bound, places);
  for (const Number& constant : constants_) bound -= exact(constant, places);

  if (places > 0 || sum_of_sizes(weights) > max_weight_sum) {
    using enum Relation;
    const Exact factor = divide_by_common_factor(weights);
    const bool is_between_sums = bound % factor != 0;
    bound = rounded_down(bound, factor);
    if (is_between_sums && (row_.relation == less || row_.relation == at_least)) ++bound;
    // No sum equals such a bound, just as none equals one that is out of reach.
    if (is_between_sums && (row_.relation == equal || row_.relation == unequal))
      bound = sum_of_sizes(weights) + 1;
  }
  set_numbers(row_, weights, bound);
}

int LinearSum::decimals() const {
  int most = 0;
  for (const auto& [index, weight] : exact_weights_) most = std::max(most, weight.decimals);
  for (const Number& constant : constants_) most = std::max(most, constant.decimals);
  return most;
}

void LinearSum::optimize(bool maximize, Model& model) {
  model.decimals = decimals();
  // A large weight needs no test here: its `value` is itself past the limit.
  for (WeightedLit& term : row_.sum.terms)
    term.weight = Number{term.weight}.with_decimals(model.decimals).value;
  for (const auto& [index, weight] : exact_weights_)
    row_.sum.terms[index].weight = weight.with_decimals(model.decimals).value;
  Weight constant = 0;
  for (const Number& stated : constants_) {
    const Number part = stated.with_decimals(model.decimals);
    if (part.is_large() || __builtin_add_overflow(constant, part.value, &constant)) {
      throw weight_limit_error("objective", model.decimals);
    }
  }
  maximize ? model.maximize(row_.sum, constant) : model.minimize(row_.sum, constant);
}

}  // namespace amk
