#include <amk/encoders/cardinality/proof/subtotals.hpp>
#include <amk/problems/unit_weights.hpp>

#include <array>
#include <utility>

namespace amk {
namespace {

/// Each digit takes two steps as long as the sum, so digits pay only for a sum that has twice as
/// many terms, and this many more.
constexpr std::size_t spare_terms = 8;
/// A longer list of terms is added up in halves.
constexpr std::size_t longest_list = 32;

std::size_t digits_for(Wide most) {
  std::size_t digits = 0;
  while ((most >> digits) > 0) ++digits;
  return digits;
}

void add_digits(std::span<const Lit> digits, Wide times, Inequality& sum) {
  for (const Lit digit : digits) sum.add(std::exchange(times, 2 * times), digit);
}

}  // namespace

std::optional<Subtotal> Subtotals::find(Lit literal) const {
  const auto known = leaves_.find(literal.dimacs());
  return known == leaves_.end() ? std::nullopt : std::optional(known->second);
}

Subtotal Subtotals::of(Lit literal) {
  const auto [entry, is_new] = leaves_.try_emplace(literal.dimacs(), numbers_.size());
  if (is_new) numbers_.push_back({1, 1, {literal}});
  return entry->second;
}

std::span<const Subtotals::Summand> Subtotals::summands(Subtotal number) const {
  const std::optional<std::uint32_t> own = numbers_[number].link;
  return own ? std::span(links_[*own].sources) : std::span<const Summand>();
}

/// Digits can spell more than their number's most, so the proof must say that they do not.
/// Otherwise each sum of them would need one digit more.
std::pair<Subtotal, Subtotals::Equation> Subtotals::with_digits(std::span<const Summand> summands,
                                                                Wide offset, Wide unit) {
  Inequality sum{{}, -offset};
  Proof::Sum within_mosts;
  Wide highest = offset;
  for (const Summand& summand : summands) {
    highest += summand.times * most(summand.number);
    walk(summand.number, [&](Subtotal part, Wide times) {
      add_digits(numbers_[part].digits, summand.times * times, sum);
      within_mosts.add(numbers_[part].within_most, summand.times * times);
      return numbers_[part].digits.empty();
    });
  }
  const auto number = static_cast<Subtotal>(numbers_.size());
  Data& data = numbers_.emplace_back(Data{highest / unit, digits_for(highest / unit)});
  while (data.digits.size() < data.size) data.digits.emplace_back(steps_.fresh());

  std::vector<Proof::Id> scaffolding;
  const auto at_most = [&](Inequality terms, Wide most, const Proof::Sum& reason) {
    terms.degree += most + 1;
    return scaffolding.emplace_back(
        steps_.implied(terms.negated(), scaffolding.emplace_back(steps_.derive(reason))));
  };
  if (!within_mosts.empty()) at_most(sum, (unit << data.size) - 1, within_mosts);
  const Equation equation = in_binary(std::move(sum), data.digits, unit);
  Inequality units;
  add_digits(data.digits, unit, units);
  const Proof::Id within = at_most(units, highest, within_mosts.add(equation.within_sum));
  data.within_most = steps_.derive(Proof::Sum(within).divide(unit));
  steps_.erase(scaffolding);
  return {number, equation};
}

Subtotal Subtotals::sum(std::vector<Summand> summands) {
  std::erase_if(summands, [](const Summand& part) { return part.times == 0 || part.number == 0; });
  if (summands.empty()) return {};
  if (summands.size() == 1 && summands.front().times == 1) return summands.front().number;
  Data whole;
  for (const auto [times, part] : summands) {
    whole.most += times * most(part);
    whole.size += numbers_[part].size;
  }
  const auto number = static_cast<Subtotal>(numbers_.size());
  if (whole.size > 2 * digits_for(whole.most) + spare_terms) {
    const Equation equation = with_digits(summands, 0, 1).second;
    numbers_[number].with_summands = equation;
  } else {
    numbers_.push_back(std::move(whole));
  }
  numbers_[number].link = links_.size();
  link({number, std::move(summands), numbers_[number].with_summands.covers_sum});
  return number;
}

Subtotal Subtotals::sum(std::span<const WeightedLit> terms) {
  if (terms.size() > longest_list) {
    const Subtotal first = sum(terms.first(terms.size() / 2));
    return sum(first, sum(terms.subspan(terms.size() / 2)));
  }
  std::vector<Summand> summands;
  summands.reserve(terms.size());
  for (const auto [weight, literal] : terms) summands.push_back({weight, of(literal)});
  return sum(std::move(summands));
}

Subtotal Subtotals::count(std::span<const Lit> literals) {
  std::vector<WeightedLit> terms;
  return sum(with_unit_weights(literals, terms));
}

std::pair<Subtotal, Proof::Id> Subtotals::quotient(Subtotal number, Wide offset, Wide divisor) {
  if (most(number) + offset < divisor) return {};
  Proof::Sum within(within_leaves(number));
  const auto [result, equation] = with_digits(std::array{Summand{1, number}}, offset, divisor);
  link({result, {{1, number}}, equation.covers_sum, offset - divisor + 1, divisor});
  return {result, steps_.derive(within.add(equation.within_sum))};
}

/// From the highest digit down: what is left of the sum is at least 0, and less than the digit's
/// unit. Each step's goals are the steps of the digit before.
Subtotals::Equation Subtotals::in_binary(Inequality sum, std::span<const Lit> digits, Wide unit) {
  Equation equation;
  for (std::size_t place = digits.size(); place-- > 0;) {
    const Lit digit = digits[place];
    const Equation before = equation;
    equation.within_sum = steps_.redundant(sum.add(-(unit << place), digit), std::array{~digit});
    Inequality less = sum.negated();
    less.degree -= unit << place;
    equation.covers_sum = steps_.redundant(less, std::array{digit});
    steps_.erase(std::array{before.within_sum, before.covers_sum});
  }
  return equation;
}

Inequality Subtotals::at_least(Subtotal number, Wide value) const {
  Inequality result{{}, value};
  result.terms.reserve(numbers_[number].size + 1);
  walk(number, [&](Subtotal part, Wide times) {
    add_digits(numbers_[part].digits, times, result);
    return numbers_[part].digits.empty();
  });
  return result;
}

Inequality Subtotals::leaves_at_least(Subtotal number, Wide value) const {
  Inequality result{{}, value};
  walk(number, [&](Subtotal part, Wide times) {
    if (!numbers_[part].link) add_digits(numbers_[part].digits, times, result);
    return true;
  });
  return result;
}

Proof::Id Subtotals::to_leaves(Subtotal number, Proof::Id Equation::* half) {
  Proof::Id& known = numbers_[number].with_leaves.*half;
  if (known != 0) return known;
  Proof::Sum links;
  walk(number, [&](Subtotal part, Wide times) {
    const Proof::Id whole = numbers_[part].with_leaves.*half;
    links.add(whole != 0 ? whole : numbers_[part].with_summands.*half, times);
    return whole == 0;
  });
  return known = steps_.derive(links);
}

void Subtotals::link(Link link) {
  for (std::uint32_t source = 0; source < link.sources.size(); ++source) {
    numbers_[link.sources[source].number].uses.push_back(
        {static_cast<std::uint32_t>(links_.size()), source});
  }
  links_.push_back(std::move(link));
}

void Subtotals::link_leaves(Link link) {
  Proof::Sum sum(link.id);
  sum.add(covers_leaves(link.target), link.divisor);
  for (const auto [times, source] : link.sources) sum.add(within_leaves(source), times);
  link.id = steps_.derive(sum);
  this->link(std::move(link));
}

}  // namespace amk
