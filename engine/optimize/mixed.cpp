// Mixed: cores go on for as long as they close the gap at a good pace, which settles most models.
// When they stall, the others get a turn on the same solver: prices from the linear relaxation,
// local search, and linear search. Each uses the bounds that the others have reached.

#include <amk/encoders/weighted/choice.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/search/consequences.hpp>
#include <amk/search/core_search.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

class Turns {
 public:
  explicit Turns(const Optimization& optimization)
      : optimization_(optimization),
        search_(optimization.search),
        tuning_(search_.tuning().optimizer) {
    start_from({optimization.terms});
  }

  void run() {
    for (Work turn = tuning_.first_turn; !search_.is_over();
         turn = std::min(turn + (turn + 2) / 3, tuning_.longest_turn)) {
      const Weight before = search_.gap();
      cores_->run(search_.work() + turn);
      if (search_.is_over() || before - search_.gap() > before / tuning_.least_pace) continue;
      if (optimization_.suits_relaxation && try_prices()) continue;
      search_locally(turn);
      if (optimization_.suits_relaxation && !search_.is_over()) tighten();
      if (search_.is_over()) break;
      if (search_.best()) {
        search_linearly(turn);
      } else {
        search_.solve({}, search_.work() + turn);
      }
    }
  }

 private:
  void start_from(const PricedSum& start) {
    sum_.emplace(optimization_.rewritable(start));
    cores_.emplace(search_, *sum_, search_.tuning().cores.patience);
  }

  bool try_prices() {
    if (!std::exchange(is_priced_, true)) {
      const Tuning& tuning = search_.tuning();
      relaxation_.emplace(optimization_.model, optimization_.terms, has_countable_surplus,
                          tuning.relaxation.most_effort, tuning);
      priced_ = priced_by_rows(optimization_.model, *relaxation_, search_.context());
    }
    const Weight worthwhile =
        std::min(search_.gap(), search_.lower()) / tuning_.least_gain_by_prices;
    if (!priced_ || priced_->floor - search_.lower() <= worthwhile) return false;
    search_.context().say(fmt::format("prices: the rows prove a penalty of {}", priced_->floor));
    start_from(*std::exchange(priced_, std::nullopt));
    return true;
  }

  void search_locally(Work turn) {
    if (!optimization_.local) return;
    const auto found =
        optimization_.local->run(local_share_.of(turn), search_.lower(), search_.upper());
    local_share_.note(found.has_value());
    if (!found) return;
    search_.offer(*found);
    search_.context().say(fmt::format("local search: a penalty of {}", search_.upper()));
  }

  /// With a better solution the relaxation may fix more, most of all if it did before.
  void tighten() {
    if (!search_.best() || search_.upper() > upper_to_tighten_) return;
    const Tuning& tuning = search_.tuning();
    if (!relaxation_->has_all_rows) {
      relaxation_.emplace(
          optimization_.model, optimization_.terms, [](auto&&...) { return true; },
          Relaxation::effort_for(optimization_.terms.size(), tuning), tuning);
    }
    const Consequences implied =
        consequences_of(optimization_.model, *relaxation_, search_.upper() - 1, search_.context(),
                        [&] { return search_.below_upper(); });
    upper_to_tighten_ = search_.upper() - 1 - (implied.empty() ? search_.gap() / 2 : 0);
    if (implied.empty()) return;
    search_.context().say(implied.bound < 0
                              ? "relaxation: there is no better solution"
                              : fmt::format("relaxation: a better solution has {} fixed values",
                                            implied.fixed.size()));
    if (implied.bound < 0) return search_.raise_lower(search_.upper());
    for (const Lit literal : implied.fixed) search_.added.add(literal);
    WeightedEncoder().encode(sum_at_most(implied.bound, implied.terms), search_.pool,
                             search_.added);
  }

  void search_linearly(Work turn) {
    if (!linear_ || search_.upper() - sum_->floor() < encoded_room_ / tuning_.stale_gap_factor) {
      cores_->settle();
      if (search_.is_over() || !is_linear_search_affordable()) return;
      encoded_room_ = search_.upper() - sum_->floor();
      linear_.emplace(search_, *sum_, optimization_.objective_encoding, optimization_.max_clauses);
    }
    const Weight before = search_.upper();
    linear_->run(search_.work() + linear_share_.of(turn));
    linear_share_.note(search_.upper() < before);
  }

  bool is_linear_search_affordable() {
    const std::uint64_t affordable = std::min(
        optimization_.max_clauses, tuning_.linear_search_clauses_per_work * search_.work());
    if (sum_->clauses_for_rest() > affordable) return false;
    const SumTree rest = sum_->rest();
    const Weight highest = search_.upper() - 1 - sum_->floor();
    const WeightedEncoding* const named = optimization_.objective_encoding;
    const WeightedEncoding& encoding =
        named ? *named : choose_bound(rest, 0, highest, optimization_.max_clauses);
    return IncrementalBound::clauses_for(encoding, rest, 0, highest, affordable) <= affordable;
  }

  /// Halves with each turn that brings no better solution, down to a floor.
  struct Share {
    int most_halvings;
    int halvings = 0;

    Work of(Work turn) const { return turn >> halvings; }
    void note(bool has_paid) { halvings = has_paid ? 0 : std::min(halvings + 1, most_halvings); }
  };

  const Optimization& optimization_;
  Search& search_;
  const Tuning::Optimizer& tuning_;
  std::optional<RewrittenSum> sum_;
  std::optional<CoreSearch> cores_;
  /// The relaxation does not depend on the bounds. It is solved once for the prices, and again only
  /// if they had to leave rows out.
  bool is_priced_ = false;
  std::optional<PricedSum> priced_;
  std::optional<Relaxation> relaxation_;
  Weight upper_to_tighten_ = WeightedConstraint::unbounded;
  Share local_share_{tuning_.local_search_halvings};
  Share linear_share_{tuning_.linear_search_halvings};
  std::optional<LinearSearch> linear_;
  /// How far the best solution was above the floor when the linear search was encoded.
  Weight encoded_room_ = 0;
};

void run_mixed(const Optimization& optimization) { Turns(optimization).run(); }

}  // namespace

extern constexpr Strategy mixed_strategy{
    "Mixed",  "Cores, prices, local search and linear search take turns", true, true, true,
    run_mixed};

}  // namespace amk
