#include <amk/cnf/formula_size.hpp>
#include <amk/encoders/weighted/incremental/counters.hpp>

#include <algorithm>

namespace amk {

Counters::Id Counters::add(Number number) {
  numbers_.push_back(std::move(number));
  return numbers_.size() - 1;
}

Counters::Id Counters::given(const SumPart& part, Weight cap) {
  auto [steps, sum] = steps_of(part, cap, pool_, sink_);
  const Weight most = steps.empty() ? 0 : steps.back().weight;
  return add(
      {.kind = Number::Kind::given, .most = most, .subtotal = sum, .steps = std::move(steps)});
}

Counters::Id Counters::sum(Id a, Id b) {
  if (most(a) == 0 || most(b) == 0) return most(a) == 0 ? b : a;
  return add({Number::Kind::sum, most(a) + most(b), a, b,
              meanings_ ? meanings_->sum(subtotal(a), subtotal(b)) : Subtotal{}});
}

Counters::Id Counters::half(Id number, Weight unit) {
  Number result{Number::Kind::half, most(number) / 2, number};
  if (meanings_ && result.most > 0) {
    const auto [quotient, within] = meanings_->quotient(subtotal(number), 0, 2);
    result.subtotal = quotient;
    meanings_->substitute(within, unit);
  }
  return add(std::move(result));
}

Counters::Id Counters::sum(const SumTree& tree, Weight cap) {
  if (tree.empty()) return given({});
  return tree.fold([&](const SumPart& part) { return given(part, cap); },
                   [&](Id a, Id b) { return sum(a, b); });
}

Lit Counters::at_least(Id number, Weight value) {
  define(number, value, value);
  if (meanings_) meanings_->pass_on();
  return digit(number, value);
}

Proof::Definition Counters::definition(Id number, Weight value) {
  Proof& proof = *sink_.proof();
  const Lit literal = digit(number, value);
  const Subtotal sum = subtotal(number);
  const Meanings::Meaning* const meaning = meanings_->meaning_of(literal);
  const Proof::Definition own = meaning ? meaning->definition : Proof::Definition();
  const auto of_leaves = [&](const Inequality& half, Proof::Id id, Proof::Id link) {
    const Proof::Id linked = proof.derive(Proof::Sum(id).add(link));
    const Proof::Id result = meaning ? proof.implied(half, linked) : proof.propagated(half);
    proof.erase(linked);
    return result;
  };
  const Inequality reached = meanings_->leaves_at_least(sum, value);
  return {
      of_leaves(reached.only_if(literal), own.if_true, meanings_->within_leaves(sum)),
      of_leaves(reached.negated().only_if(~literal), own.if_false, meanings_->covers_leaves(sum))};
}

Lit Counters::digit(Id number, Weight value) const {
  const Number& own = numbers_[number];
  if (own.kind == Number::Kind::half) return digit(own.a, 2 * value);
  if (own.kind == Number::Kind::sum)
    return Lit(own.digits[static_cast<std::size_t>(value - own.first)]);
  return std::ranges::lower_bound(own.steps, value, {}, &WeightedLit::weight)->literal;
}

void Counters::define(Id number, Weight low, Weight high) {
  Number& own = numbers_[number];
  low = std::max<Weight>(low, 1);
  high = std::min(high, own.most);
  if (low > high || own.kind == Number::Kind::given) return;
  // Of a number that is only halved, the odd digits are never read.
  if (own.kind == Number::Kind::half) {
    for (Weight value = high; value >= low; --value) define(own.a, 2 * value, 2 * value);
    return;
  }
  if (own.digits.empty()) own.first = low;
  if (low < own.first) {
    own.digits.insert(own.digits.begin(), static_cast<std::size_t>(own.first - low), 0);
    own.first = low;
  }
  const auto slot = [&](Weight value) { return static_cast<std::size_t>(value - own.first); };
  own.digits.resize(std::max(own.digits.size(), slot(high) + 1));
  while (low <= high && own.digits[slot(low)] != 0) ++low;
  while (low <= high && own.digits[slot(high)] != 0) --high;
  if (low > high) return;

  define(own.a, low - most(own.b), high);
  define(own.b, low - most(own.a), high);
  for (Weight value = low; value <= high; ++value) {
    if (own.digits[slot(value)] != 0) continue;
    const Lit result = pool_.fresh();
    own.digits[slot(value)] = result.dimacs();
    if (meanings_) meanings_->define(result, own.subtotal, value);
    define_digit(own, value, result);
  }
}

void Counters::define_digit(const Number& number, Weight value, Lit result) {
  const Weight most_a = most(number.a);
  const Weight most_b = most(number.b);
  if (value <= most_a) sink_.add(~digit(number.a, value), result);
  if (value <= most_b) sink_.add(~digit(number.b, value), result);
  for (Weight i = std::max<Weight>(1, value - most_b); i <= std::min(most_a, value - 1); ++i) {
    sink_.add(~digit(number.a, i), ~digit(number.b, value - i), result);
  }
}

std::uint64_t Counters::clauses_for(Id number, Weight low, Weight high) const {
  const Number& own = numbers_[number];
  low = std::max<Weight>(low, 1);
  high = std::min(high, own.most);
  if (low > high || own.kind == Number::Kind::given) return 0;
  if (own.kind == Number::Kind::half) return clauses_for(own.a, 2 * low, 2 * high);
  const Weight ways = std::min({most(own.a), most(own.b), high, own.most - low}) + 1;
  const std::uint64_t below = saturating_add(clauses_for(own.a, low - most(own.b), high),
                                             clauses_for(own.b, low - most(own.a), high));
  return saturating_add(below, saturating_multiply(static_cast<std::uint64_t>(high - low + 1),
                                                   static_cast<std::uint64_t>(ways)));
}

}  // namespace amk
