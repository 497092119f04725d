// The dynamic polynomial watchdog: Paxian, Reimer and Becker, "Dynamic polynomial watchdog encoding
// for solving weighted MaxSAT" (2018). Detects conflicts; O(n^2 log w) clauses, written on demand.
// For each binary digit of the weights, a counter takes the literals that have that digit, half of
// the counter below, and a tare literal. The top counter so holds (sum + tare) / 2^top, and a bound
// sets the tare to round itself up to a multiple of 2^top.

#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/encoders/weighted/incremental/counters.hpp>

#include <bit>

namespace amk {
namespace {

/// How many of the part's true literals have that digit in their weight.
SumPart with_digit(const SumPart& part, int digit, Weight cap) {
  SumPart counted{{}, part.kind};
  for (const auto [weight, literal] : part.terms) {
    if ((std::min(weight, cap) >> digit & 1) != 0) counted.terms.push_back({1, literal});
  }
  return counted;
}

class WatchdogBound final : public BoundScheme {
 public:
  WatchdogBound(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : counters_(pool, sink), total_(counters_.given({})) {
    Weight heaviest = 1;
    for (const SumPart& part : tree.parts()) {
      for (const WeightedLit& term : part.terms) heaviest = std::max(heaviest, term.weight);
    }
    const Weight cap = std::min(heaviest, highest + 1);
    const int top = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(cap))) - 1;
    for (int digit = 0; digit <= top; ++digit) {
      const auto of_part = [&](const SumPart& part) {
        return counters_.given(steps_of(with_digit(part, digit, cap), max_weight_sum, pool, sink));
      };
      const Counters::Id own =
          tree.fold(of_part, [&](auto a, auto b) { return counters_.sum(a, b); });
      Counters::Id carried = counters_.half(total_);
      if (digit < top) {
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

extern constexpr IncrementalEncoding dynamic_watchdog{"Watchdog", "Paxian et al. 2018",
                                                      make_bound_scheme<WatchdogBound>};

}  // namespace amk
