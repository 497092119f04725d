#include <amk/encoders/cardinality/proof/meanings.hpp>

#include <array>
#include <utility>

namespace amk {
namespace {

Inequality count_at_least(std::span<const Lit> literals, Wide degree) {
  Inequality count{{}, degree};
  count.terms.reserve(literals.size());
  for (const Lit literal : literals) count.add(1, literal);
  return count;
}

}  // namespace

Meanings::Meanings(ClauseSink& sink)
    : Subtotals(*sink.proof()), sink_(sink), kept_(steps_.latest()) {
  certify_in(&steps_);
}

const Meanings::Meaning& Meanings::define(Lit literal, Subtotal number, Wide value) {
  const Proof::Definition definition = steps_.define(literal, at_least(number, value));
  link({number, {{value, of(literal)}}, definition.if_true});
  return meanings_[literal.dimacs()] = {number, value, definition};
}

const Meanings::Meaning* Meanings::meaning_of(Lit literal) const {
  const auto known = meanings_.find(literal.dimacs());
  return known == meanings_.end() ? nullptr : &known->second;
}

Proof::Id Meanings::define_any(Lit literal, std::span<const Lit> causes) {
  // Not by Proof::define(), which would drop the literal if two causes were opposite.
  const Proof::Id within =
      steps_.redundant(count_at_least(causes, 0).add(-1, literal), std::array{~literal});
  const Proof::Id if_false =
      steps_.redundant(count_at_least(causes, 1).negated().only_if(~literal), std::array{literal});
  // Their count gets no digits, however long it is, as the definition speaks of the causes.
  std::vector<Summand> summands;
  summands.reserve(causes.size());
  for (const Lit cause : causes) summands.push_back({1, of(cause)});
  const auto count = static_cast<Subtotal>(numbers_.size());
  numbers_.push_back({.most = std::ssize(causes), .size = causes.size(), .link = links_.size()});
  link({count, std::move(summands)});
  meanings_[literal.dimacs()] = {count, 1, {within, if_false}};
  return within;
}

Subtotals::Equation Meanings::define_adder(std::span<const Lit> inputs, std::optional<Lit> odd,
                                           std::optional<Lit> carry) {
  const std::array digits{odd ? *odd : Lit(steps_.fresh()), carry ? *carry : Lit(steps_.fresh())};
  return in_binary(count_at_least(inputs, 0), digits);
}

std::pair<Subtotal, Proof::Id> Meanings::define_carry(Lit carry, Subtotal sum, Wide radix) {
  define(carry, sum, radix);
  const std::vector<Summand> sources{{1, sum}, {radix, of(~carry)}};
  const auto [rest, equation] = with_digits(sources, -radix, 1);
  link({rest, sources, equation.covers_sum, -radix});
  return {rest, steps_.derive(Proof::Sum(equation.within_sum).add(within_leaves(sum)))};
}

void Meanings::note(Lit premise, Subtotal number, Wide value) {
  Link fact{number, {{value, of(premise)}}};
  const Inequality reached = leaves_at_least(number, 0).add(-value, premise);
  const Proof::Id covers = covers_leaves(number);
  fact.id = steps_.propagated(reached);
  if (const Proof::Id of_leaves = fact.id; covers != 0) {
    fact.id = steps_.derive(Proof::Sum(of_leaves).add(covers));
    steps_.erase(of_leaves);
  }
  link(std::move(fact));
}

void Meanings::start_bound(Proof::Id bound, std::optional<Lit> guard) {
  bound_ = bound;
  guard_ = guard;
  substitutions_ = {};
}

Proof::Id Meanings::bound() {
  if (!substitutions_.empty())
    bound_ = steps_.derive(std::exchange(substitutions_, {}).add(bound_));
  return bound_;
}

void Meanings::tighten(Subtotal total, Wide most, Proof::Id id) {
  const Proof::Id limit = steps_.derive(Proof::Sum(id).add(within_leaves(total)));
  steps_.erase(inference_.limit(total, {most, limit}));
}

void Meanings::limit(Subtotal total, Wide most) {
  substitute(within_leaves(total));
  inference_.limit(total, {most, bound(), guard_});
  for (std::vector open{std::pair(total, bound_)}; !open.empty();) {
    const auto [whole, id] = open.back();
    open.pop_back();
    Proof::Id of_summands = 0;
    walk(whole, [&, whole = whole, id = id](Subtotal part, Wide times) {
      const Data& data = numbers_[part];
      if (data.most <= most || times != 1) return false;
      if (part == whole || data.digits.empty()) return true;
      if (!data.link) return false;
      if (of_summands == 0)
        of_summands = steps_.derive(Proof::Sum(id).add(numbers_[whole].with_summands.covers_sum));
      const Inequality within = at_least(part, most + 1).negated();
      open.emplace_back(part,
                        steps_.implied(guard_ ? within.only_if(*guard_) : within, of_summands));
      inference_.limit(part, {most, open.back().second, guard_});
      return false;
    });
  }
}

Proof::Id Meanings::derive(std::span<const Lit> clause) {
  for (const Lit literal : clause) {
    if (const Meaning* const meaning = meaning_of(literal))
      inference_.suppose(meaning->number, {meaning->value - 1, meaning->definition.if_false});
  }
  const std::optional<Proof::Sum> sum = inference_.refute(clause);
  if (!sum) return steps_.propagated(clause);
  const Proof::Id broken = steps_.derive(*sum);
  const Proof::Id id = steps_.implied(clause, broken);
  steps_.erase(broken);
  return id;
}

void Meanings::pass_on() {
  scaffolding_.emplace_back(kept_, steps_.latest());
  std::vector<Lit> clause;
  for_each_clause([&](std::span<const std::int32_t> literals) {
    clause.clear();
    for (const std::int32_t literal : literals) clause.emplace_back(literal);
    derive(clause);
  });
  sink_.add_clauses(words());
  clear();
  keep_steps();
}

void Meanings::finish() {
  pass_on();
  for (const auto& [before, last] : std::exchange(scaffolding_, {}))
    steps_.erase_between(before, last);
}

Proof::Id recall_side(Proof& proof, const Inequality& side) {
  return side.normalized().degree > 0 ? proof.recall(side) : 0;
}

}  // namespace amk
