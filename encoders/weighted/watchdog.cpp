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
    for (const Place place : places) {
      const auto of_part = [&](const SumPart& part) {
        return counters_.given(steps_of(with_digit(part, place, cap), max_weight_sum, pool, sink));
      };
      const Counters::Id own =
          tree.fold(of_part, [&](auto a, auto b) { return counters_.sum(a, b); });
      Counters::Id carried = counters_.half(total_);
      if (place.radix != 0) {
        tare_.emplace_back(pool.fresh());
        carried = counters_.sum(carried, counters_.given({{1, tare_.back()}}));
      }
      total_ = counters_.sum(own, carried);
    }
  }

  std::uint64_t clauses_for(Weight lowest, Weight highest, std::uint64_t /*limit*/) override {
    return counters_.clauses_for(total_, too_many(lowest), too_many(highest));
  }

  std::vector<Lit> at_most(Weight bound) override {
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

  Counters counters_;
  Counters::Id total_;
  /// The lowest digit first.
  std::vector<Lit> tare_;
};

}  // namespace

extern constexpr WeightedEncoding watchdog{
    "Watchdog", false, "Bailleux et al. 2009; Paxian et al. 2018", make_scheme<Watchdog>,
    make_bound_scheme<DynamicWatchdog>};

}  // namespace amk::weighted
