// Watchdog: the global polynomial watchdog of Bailleux, Boufkhad and Roussel, "New encodings of
// pseudo-Boolean constraints into CNF" (2009). Detects conflicts, but is not arc-consistent.
// Its variables are the columns of a long addition in binary, each counted in unary. A tare rounds
// the bound up to a multiple of the top column's unit, so only that column is compared.
//
// For a fixed bound the tare is a constant, and Compact's counters take the place of the paper's
// totalizers: O(n log^2 n) clauses for each bit. For a bound that changes, the tare is literals to
// assume, as in Paxian, Reimer and Becker, "Dynamic polynomial watchdog encoding for solving
// weighted MaxSAT" (2018). That keeps the totalizers, O(n^2) clauses for each bit, since a sorting
// network can neither grow on demand nor follow the sum's tree.
//
// A proof cannot assume a tare. There the tare is whatever fills the sum's lower places up, and a
// bound is clauses: where the top column is as high as the bound's, the tare is at least the
// bound's.

#include <amk/encoders/weighted/incremental/counters.hpp>
#include <amk/encoders/weighted/parts/columns.hpp>

namespace amk::weighted {
namespace {

void add_binary_places(Weight heaviest, std::vector<Place>& places) {
  Weight unit = 1;
  for (; unit <= heaviest / 2; unit *= 2) places.push_back({unit, 2});
  places.push_back({unit, 0});
}

class Watchdog final : public Columns {
  void choose_places(const NormalForm& sum, std::vector<Place>& places) override {
    add_binary_places(std::ranges::max(sum.terms(), {}, &WeightedLit::weight).weight, places);
  }
};

/// How many of the part's true literals have a digit in that place.
SumPart with_digit(const SumPart& part, Place place, Weight cap) {
  SumPart counted{{}, part.kind};
  for (const auto [weight, literal] : part.terms) {
    if (place.digit(std::min(weight, cap)) != 0) counted.terms.push_back({1, literal});
  }
  return counted;
}

class DynamicWatchdog final : public BoundScheme {
 public:
  DynamicWatchdog(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : counters_(pool, sink), total_(counters_.given({})) {
    Weight heaviest = 1;
    for (const SumPart& part : tree.parts()) {
      for (const WeightedLit& term : part.terms) heaviest = std::max(heaviest, term.weight);
    }
    const Weight cap = std::min(heaviest, highest + 1);
    std::vector<Place> places;
    add_binary_places(cap, places);
    if (counters_.meanings()) define_tare(tree, cap, places.size() - 1, pool);
    for (std::size_t index = 0; index < places.size(); ++index) {
      const Place place = places[index];
      const auto of_part = [&](const SumPart& part) {
        return counters_.given(with_digit(part, place, cap));
      };
      const Counters::Id own =
          tree.fold(of_part, [&](auto a, auto b) { return counters_.sum(a, b); });
      Counters::Id carried = counters_.half(total_, place.unit / 2);
      if (place.radix != 0) {
        if (index == tare_.size()) tare_.emplace_back(pool.fresh());
        carried = counters_.sum(carried, counters_.given({{{1, tare_[index]}}}));
      }
      total_ = counters_.sum(own, carried);
    }
    if (counters_.meanings()) explain(*counters_.meanings());
  }

  std::uint64_t clauses_for(Weight lowest, Weight highest, std::uint64_t /*limit*/) override {
    return counters_.clauses_for(total_, too_many(lowest), too_many(highest));
  }

  std::vector<Lit> at_most(Weight bound, Proof::Id bounded) override {
    if (counters_.meanings()) return prohibit_above(bound, bounded, *counters_.meanings());
    if (too_many(bound) > counters_.most(total_)) return {};
    std::vector<Lit> literals;
    literals.reserve(tare_.size() + 1);
    for (std::size_t digit = 0; digit < tare_.size(); ++digit) {
      literals.push_back((bound >> digit & 1) == 0 ? tare_[digit] : ~tare_[digit]);
    }
    literals.push_back(~counters_.at_least(total_, too_many(bound)));
    return literals;
  }

 private:
  Weight too_many(Weight bound) const { return (bound >> tare_.size()) + 1; }

  /// The tare's digits are the negations of the lower digits of the sum, with its weights capped.
  void define_tare(const SumTree& tree, Weight cap, std::size_t size, VariablePool& pool) {
    Meanings& meanings = *counters_.meanings();
    Inequality sum;
    Wide most = 0;
    for (const auto [weight, literal] : tree.terms()) {
      sum.add(std::min(weight, cap), literal);
      most += std::min(weight, cap);
      capping_.add(literal, weight - std::min(weight, cap));
    }
    std::vector<Lit> digits;
    while (digits.size() < size) digits.push_back(~tare_.emplace_back(pool.fresh()));
    while ((most >> digits.size()) > 0) {
      const Wide unit = Wide{1} << digits.size();
      upper_digits_.add(unit, digits.emplace_back(meanings.proof()->fresh()));
    }
    sum_in_binary_ = meanings.in_binary(std::move(sum), digits);
  }

  /// The top column is within the sum's upper digits, as the tare brings the lower ones to less
  /// than a unit. So with the lower digits, it is within the sum.
  void explain(Meanings& meanings) {
    Proof& proof = *meanings.proof();
    const Wide unit = Wide{1} << tare_.size();
    meanings.substitute(sum_in_binary_.covers_sum);
    Inequality below_upper{upper_digits_.terms, 1 - unit};
    for (const auto [weight, literal] :
         meanings.leaves_at_least(counters_.subtotal(total_), 0).terms)
      below_upper.add(-unit * weight, literal);
    const Proof::Id within_upper =
        proof.derive(Proof::Sum(proof.implied(below_upper, meanings.bound())).divide(unit));
    const Proof::Id within =
        proof.derive(capping_.add(within_upper, unit).add(sum_in_binary_.within_sum));
    std::vector<Subtotals::Summand> parts{{unit, counters_.subtotal(total_)}};
    for (std::size_t digit = 0; digit < tare_.size(); ++digit)
      parts.push_back({Wide{1} << digit, meanings.of(~tare_[digit])});
    estimate_ = meanings.sum(std::move(parts));
    meanings.start_bound(within, std::nullopt);
  }

  std::vector<Lit> prohibit_above(Weight bound, Proof::Id bounded, Meanings& meanings) {
    const auto reaches = [&](Weight value) { return value <= counters_.most(total_); };
    const Weight top = too_many(bound) - 1;
    if (!reaches(top)) return {};
    std::vector<Lit> clause;
    if (top > 0) clause.push_back(~counters_.at_least(total_, top));
    if (reaches(top + 1)) meanings.add(~counters_.at_least(total_, top + 1));
    for (std::size_t digit = tare_.size(); digit-- > 0;) {
      clause.push_back(tare_[digit]);
      if ((bound >> digit & 1) != 0) continue;
      meanings.add(clause);
      clause.pop_back();
    }
    const Proof::Id id = meanings.proof()->derive(Proof::Sum(bounded).add(meanings.bound()));
    meanings.tighten(estimate_, bound, id);
    meanings.proof()->erase(id);
    meanings.pass_on();
    return {};
  }

  Counters counters_;
  Counters::Id total_;
  /// The lowest digit first.
  std::vector<Lit> tare_;
  // For a proof.
  Subtotals::Equation sum_in_binary_;
  Inequality upper_digits_;
  /// Adds what capping took off the weights.
  Proof::Sum capping_;
  /// The top column, and the lower digits of the sum.
  Subtotal estimate_ = {};
};

}  // namespace

extern constexpr WeightedEncoding watchdog{
    "Watchdog", false, "Bailleux et al. 2009; Paxian et al. 2018", make_scheme<Watchdog>,
    make_bound_scheme<DynamicWatchdog>};

}  // namespace amk::weighted
