#include <amk/problems/inequalities.hpp>
#include <amk/search/bisection.hpp>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace amk {

std::optional<Bisection> Bisection::of(const Model& model, std::span<const WeightedLit> terms) {
  std::unordered_map<int, std::size_t> places;
  for (std::size_t place = 1; place < terms.size(); ++place) {
    places.emplace((~terms[place].literal).dimacs(), place);
  }
  std::vector<bool> implies_previous(terms.size());
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    const auto found = clause.size() == 2 ? places.find(clause[0]) : places.end();
    if (found != places.end() && terms[found->second - 1].literal.dimacs() == clause[1]) {
      implies_previous[found->second] = true;
    }
  });
  Bisection number;
  number.terms_ = terms;
  Weight lower_digits = 0;
  Weight value = 0;
  for (std::size_t place = 0; place < terms.size(); ++place) {
    if (!implies_previous[place]) {
      number.digits_.emplace_back();
      lower_digits += std::exchange(value, 0);
    }
    if (terms[place].weight <= lower_digits) return std::nullopt;
    number.digits_.back().push_back({value += terms[place].weight, terms[place].literal});
  }
  return number;
}

/// A literal that puts the bound on the penalty, and under a proof what its negation says.
std::pair<Lit, Proof::Id> Bisection::at_most(Weight bound, Search& search) const {
  const Lit guard = search.pool.fresh();
  const Proof::Id if_false =
      search.proof() != nullptr
          ? search.proof()->define(guard, at_most_side(sum_at_most(bound, terms_))).if_false
          : 0;
  // Unless a higher digit is below the bound's, this one is not above it.
  std::vector<Lit> clause{~guard};
  for (const Digit& digit : digits_ | std::views::reverse) {
    const auto above = std::ranges::upper_bound(digit, bound, {}, &WeightedLit::weight);
    if (above != digit.end()) {
      clause.push_back(~above->literal);
      search.add(clause);
      clause.pop_back();
    }
    if (above == digit.begin()) continue;
    clause.push_back(~std::prev(above)->literal);
    bound -= std::prev(above)->weight;
  }
  return {guard, if_false};
}

void Bisection::run(Search& search) const {
  if (!search.best()) search.solve({}, unlimited_work);
  search.follow_best(true);
  // The hard bounds lie round the optimum. One that takes too long is passed over for a higher one,
  // and only the bound just below the best solution gets all the time that it needs.
  Proof* const proof = search.proof();
  Weight untried = search.lower();
  Weight enforced = WeightedConstraint::unbounded;
  while (!search.is_over()) {
    const Weight highest = search.upper() - 1;
    if (std::exchange(enforced, highest) != highest) {
      const auto [guard, if_false] = at_most(highest, search);
      if (proof != nullptr)
        proof->derive(Proof::Sum(if_false).add(search.below_upper()).saturate());
      search.add({&guard, 1});
    }
    if (untried >= highest) {
      search.solve({}, unlimited_work);
      continue;
    }
    const Weight bound = untried + (highest - untried) / 2;
    const auto [guard, if_false] = at_most(bound, search);
    const Answer answer =
        search.solve({&guard, 1}, search.work() + search.tuning().optimizer.bisection_work);
    if (answer != Answer::sat) untried = bound + 1;
    if (answer != Answer::unsat) continue;
    search.raise_lower(untried, [proof, untried, refuted = ~guard, above = if_false] {
      return proof->derive(Proof::Sum(above).add(proof->propagated({&refuted, 1}), untried));
    });
  }
}

}  // namespace amk
