#include <amk/search/propagator.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace amk {
namespace {

/// Returns the common factor.
Weight saturate_and_divide(NormalRow& row) {
  Weight factor = 0;
  for (WeightedLit& term : row.terms)
    factor = std::gcd(factor, term.weight = std::min(term.weight, row.degree));
  if (factor <= 1) return 1;
  for (WeightedLit& term : row.terms) term.weight /= factor;
  row.degree = (row.degree - 1) / factor + 1;
  return factor;
}

/// `units` has the id of each true literal.
Proof::Sum without_values(const NormalRow& row, const Propagator& values,
                          const std::unordered_map<int, Proof::Id>& units) {
  Proof::Sum sum(row.id);
  for (const auto [weight, literal] : row.terms) {
    if (values.is_true(literal)) sum.add(~literal, weight);
    if (values.is_true(~literal)) sum.add(units.at(-literal.dimacs()), weight);
  }
  return sum;
}

}  // namespace

Propagator::Propagator(const NormalRows& rows, int variables)
    : PartialValues(variables),
      implied_(is_true_.size()),
      falsified_(is_true_.size()),
      effort_(4 * implied_.size()) {
  for (const NormalRow& row : rows) {
    effort_ += 16 * row.terms.size();
    if (row.terms.size() == 2 && row.is_clause()) {
      implied_[code_of(~row.terms[0].literal)].push_back(row.terms[1].literal);
      implied_[code_of(~row.terms[1].literal)].push_back(row.terms[0].literal);
      continue;
    }
    Counter counter{-row.degree, 0, terms_.size(), terms_.size() + row.terms.size()};
    for (const WeightedLit& term : row.terms) {
      counter.slack += term.weight;
      counter.heaviest = std::max(counter.heaviest, term.weight);
      falsified_[code_of(~term.literal)].push_back({counters_.size(), term.weight});
      terms_.push_back(term);
    }
    is_refuted_ |= counter.slack < 0;
    counters_.push_back(counter);
  }
  for (const Counter& counter : counters_) force(counter, counter.heaviest);
  is_refuted_ = is_refuted_ || !propagate();
}

Assignment Propagator::assignment() const {
  Assignment values(variables());
  for (const Lit literal : trail_) values.make_true(literal);
  return values;
}

void Propagator::push(Lit literal) {
  is_true_[code_of(literal)] = 1;
  trail_.push_back(literal);
}

/// Terms that outweigh the earlier slack were forced then.
void Propagator::force(const Counter& counter, Weight slack_before) {
  const std::span terms(terms_.data() + counter.begin, terms_.data() + counter.end);
  auto term = std::ranges::lower_bound(terms, slack_before, std::greater(), &WeightedLit::weight);
  for (; term != terms.end() && term->weight > counter.slack; ++term, ++effort_) {
    if (is_free(term->literal)) push(term->literal);
  }
}

bool Propagator::propagate() {
  bool holds = true;
  while (holds && counted_ < trail_.size()) {
    const std::size_t code = code_of(trail_[counted_++]);
    effort_ += 4 + implied_[code].size() + 2 * falsified_[code].size();
    for (const Lit literal : implied_[code]) {
      holds &= !is_true(~literal);
      if (is_free(literal)) push(literal);
    }
    for (const auto [index, weight] : falsified_[code]) {
      Counter& counter = counters_[index];
      counter.slack -= weight;
      holds &= counter.slack >= 0;
      if (holds && counter.slack < counter.heaviest) force(counter, counter.slack + weight);
    }
  }
  return holds;
}

bool Propagator::assign(Lit literal) {
  if (!is_free(literal)) return is_true(literal);
  const std::size_t before = trail_.size();
  push(literal);
  if (propagate()) return true;
  undo_to(before);
  return false;
}

void Propagator::undo_to(std::size_t length) {
  for (; trail_.size() > length; trail_.pop_back()) {
    const std::size_t code = code_of(trail_.back());
    is_true_[code] = 0;
    if (trail_.size() > counted_) continue;
    --counted_;
    for (const auto [index, weight] : falsified_[code]) counters_[index].slack += weight;
  }
}

NormalRows reduced_rows(const NormalRows& rows, const Propagator& values, Proof* proof) {
  std::unordered_map<int, Proof::Id> units;
  for (const Lit literal : proof != nullptr ? values.trail() : std::span<const Lit>())
    units[literal.dimacs()] = proof->propagated(std::array{literal});
  NormalRows reduced;
  for (const NormalRow& row : rows) {
    NormalRow rest{{}, row.degree, row.half, row.id};
    for (const auto [weight, literal] : row.terms)
      rest.degree -= values.is_true(literal) ? weight : 0;
    if (rest.degree <= 0) continue;
    std::ranges::copy_if(row.terms, std::back_inserter(rest.terms),
                         [&](WeightedLit term) { return values.is_free(term.literal); });
    if (rest.terms.empty()) continue;
    const bool is_half = row.half != NormalRow::Half::none;
    const Weight factor = is_half ? 1 : saturate_and_divide(rest);
    if (proof != nullptr && rest.terms != row.terms) {
      Proof::Sum sum = without_values(row, values, units);
      rest.id = proof->derive(is_half ? sum : sum.saturate().divide(factor));
    }
    reduced.push_back(std::move(rest));
  }
  return reduced;
}

}  // namespace amk
