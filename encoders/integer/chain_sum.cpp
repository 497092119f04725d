#include <amk/cnf/errors.hpp>
#include <amk/encoders/integer/chain_sum.hpp>

#include <algorithm>

namespace amk::integer {
namespace {

constexpr Value widest_span = Value{1} << 62;
/// Leaves room for one more product of two values.
constexpr Wide largest_constant = Wide{1} << 125;

LimitError too_wide() { return LimitError("a sum's values lie more than 2^62 apart, the limit"); }

}  // namespace

Chain Chain::over(std::vector<Value> values, BooleanRows& rows) {
  Chain chain{std::move(values), {rows.truth()}};
  while (chain.literals.size() < chain.size()) {
    const Lit next = rows.fresh();
    rows.implies(next, chain.literals.back());
    chain.literals.push_back(next);
  }
  return chain;
}

std::size_t Chain::place_of(Wide value) const {
  return static_cast<std::size_t>(std::lower_bound(values.begin(), values.end(), value) -
                                  values.begin());
}

Lit Chain::at_least(Wide value) const {
  return value > values.back() ? ~literals.front() : literals[place_of(value)];
}

Chain Chain::negated() const {
  Chain mirror = *this;
  for (std::size_t place = 0; place < size(); ++place) {
    mirror.values[place] = -values[size() - 1 - place];
    if (place > 0) mirror.literals[place] = ~literals[size() - place];
  }
  return mirror;
}

void ChainSum::add(const Chain& chain, Wide factor) {
  if (factor == 0) return;
  Chain scaled = factor < 0 ? chain.negated() : chain;
  if (factor < 0) factor = -factor;
  const Value least = scaled.values.front();
  const Value width = scaled.values.back() - least;
  if (factor > widest_span * Wide{2} || factor * width > widest_span - span) throw too_wide();
  add(ChainSum{least}, factor);
  for (Value& value : scaled.values) value = static_cast<Value>((value - least) * factor);
  span += scaled.values.back();
  if (scaled.size() > 1) chains.push_back(std::move(scaled));
}

void ChainSum::add(const ChainSum& other, Wide factor) {
  // Without a check of the product, which Clang can only link with its own runtime.
  const auto size = [](Wide number) { return number < 0 ? -number : number; };
  if (factor != 0 && size(other.constant) > largest_constant / size(factor)) throw too_wide();
  constant += other.constant * factor;
  if (size(constant) > largest_constant) throw too_wide();
  for (const Chain& chain : other.chains) add(chain, factor);
}

ChainSum ChainSum::only_if(Lit condition, BooleanRows& rows) const {
  if (condition == ~rows.truth()) return {};
  ChainSum gated{0, chains, span};
  for (Chain& chain : gated.chains) {
    for (Lit& literal : std::span(chain.literals).subspan(1)) {
      literal = rows.both(literal, condition);
    }
  }
  return gated;
}

std::vector<WeightedLit> ChainSum::terms() const {
  std::vector<WeightedLit> all;
  for (const auto& [values, literals] : chains) {
    for (std::size_t place = 1; place < values.size(); ++place) {
      all.push_back({values[place] - values[place - 1], literals[place]});
    }
  }
  return all;
}

void write_as_weights(const SumRow& row, BooleanRows& rows) {
  const Wide bound = -row.sum.constant;
  if (bound < 0 || bound > row.sum.span || row.sum.chains.empty()) {
    if (bound < 0 || (row.is_equality && bound > 0)) rows.clause({~row.guard});
    return;
  }
  const std::vector<WeightedLit> terms = row.sum.terms();
  const auto most = static_cast<Weight>(bound);
  const WeightedConstraint constraint{terms, row.is_equality ? most : 0, most};
  rows.sum(row.guard == rows.truth() ? constraint : constraint.only_if(row.guard));
}

}  // namespace amk::integer
