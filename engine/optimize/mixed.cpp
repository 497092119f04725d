// Mixed: cores go on for as long as they close the gap at a good pace, which settles most models.
// When they stall, the others get a turn on the same solver: prices from a linear program, local
// search, and descent. Each uses the bounds that the others have reached, and turns grow longer.

#include <amk/encoders/weighted/choice.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/search/core_search.hpp>
#include <amk/search/relaxation.hpp>

namespace amk {
namespace {

constexpr Work first_turn = 3000;
/// Cores have stalled if a turn closes less than one part in so many of the gap.
constexpr Weight least_pace = 8;
constexpr Work longest_turn = 100'000'000;
constexpr Work pricing_work = 10'000;
constexpr std::uint64_t descent_clauses_per_work = 2;

class Turns {
 public:
  explicit Turns(const Optimization& optimization)
      : optimization_(optimization), search_(optimization.search) {
    start_from({optimization.terms});
  }

  void run() {
    for (Work turn = first_turn; !search_.is_over();
         turn = std::min(turn + turn / 3, longest_turn)) {
      const Weight before = gap();
      cores_->run(search_.work() + turn);
      if (search_.is_over() || before - gap() > before / least_pace) continue;
      if (try_prices()) continue;
      walk(turn);
      if (!search_.is_over()) tighten();
      if (search_.is_over()) break;
      if (search_.best()) {
        descend(turn);
      } else {
        search_.solve({}, search_.work() + turn);
      }
    }
  }

 private:
  Weight gap() const { return search_.upper() - search_.lower(); }

  void start_from(const PricedSum& start) {
    sum_.emplace(optimization_.rewritable(start));
    cores_.emplace(search_, *sum_);
  }

  /// Starting again loses the cores, so the prices must prove clearly more.
  bool try_prices() {
    if (gap() > gap_to_price_) return false;
    gap_to_price_ = gap() / 16;
    const auto priced =
        priced_by_rows(optimization_.model, optimization_.terms, search_.upper(), pricing_work);
    if (!priced || priced->floor - search_.lower() <= std::min(gap(), search_.lower()) / 8)
      return false;
    start_from(*priced);
    return true;
  }

  void walk(Work turn) {
    if (!optimization_.walk) return;
    const auto found =
        optimization_.walk->run(walk_share_.of(turn), search_.lower(), search_.upper());
    walk_share_.note(found.has_value());
    if (found) search_.offer(*found);
  }

  /// With a better solution the linear relaxation may fix more, most of all if it did before.
  void tighten() {
    if (!search_.best() || search_.upper() > upper_to_tighten_) return;
    Model better = optimization_.model;
    better.weighted.add(sum_at_most(search_.upper() - 1, optimization_.terms));
    const bool has_paid = add_consequences(better, search_);
    upper_to_tighten_ = search_.upper() - 1 - (has_paid ? 0 : gap() / 2);
  }

  void descend(Work turn) {
    // A descent that was encoded for a much wider gap carries much that no longer matters.
    if (!descent_ || search_.upper() - sum_->floor() < encoded_room_ / 4) {
      cores_->settle();
      if (search_.is_over() || !is_descent_affordable()) return;
      encoded_room_ = search_.upper() - sum_->floor();
      descent_.emplace(search_, *sum_, optimization_.objective_encoding, optimization_.max_clauses);
    }
    const Weight before = search_.upper();
    descent_->run(search_.work() + descent_share_.of(turn));
    descent_share_.note(search_.upper() < before);
  }

  /// Its clauses slow the cores down too, so a large one waits until much work has been done.
  bool is_descent_affordable() {
    const std::uint64_t affordable =
        std::min(optimization_.max_clauses, descent_clauses_per_work * search_.work());
    if (sum_->clauses_for_rest() > affordable) return false;
    const SumTree rest = sum_->rest();
    const Weight highest = search_.upper() - 1 - sum_->floor();
    const IncrementalEncoding* const named = optimization_.objective_encoding;
    const IncrementalEncoding& encoding =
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
  std::optional<RewrittenSum> sum_;
  std::optional<CoreSearch> cores_;
  /// The linear program is worth another try once the gap or the upper bound is down to these.
  Weight gap_to_price_ = WeightedConstraint::unbounded;
  Weight upper_to_tighten_ = WeightedConstraint::unbounded;
  Share walk_share_{3};
  /// A descent also works towards a proof, so it keeps more.
  Share descent_share_{1};
  std::optional<LinearSearch> descent_;
  /// How far the best solution was above the floor when the descent was encoded.
  Weight encoded_room_ = 0;
};

void run_mixed(const Optimization& optimization) { Turns(optimization).run(); }

}  // namespace

extern constexpr Strategy mixed_strategy{
    "Mixed", "Cores, prices, local search and descent take turns", true, true, true, run_mixed};

}  // namespace amk
