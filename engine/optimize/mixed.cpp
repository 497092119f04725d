// Mixed: cores first, as they settle most models at once. Then cores and descent take ever longer
// turns on the same solver, and each uses the bound that the other has reached.

#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/search/choose_bound.hpp>
#include <amk/engine/search/core_search.hpp>
#include <amk/engine/search/knob.hpp>

namespace amk {
namespace {

class Turns {
 public:
  explicit Turns(const Optimization& optimization)
      : optimization_(optimization), search_(optimization.search) {
    start_from({optimization.terms});
  }

  void run() {
    Work turn = IKNOB(T0, 2000);
    cores_->run(search_.work() + turn);
    if (!search_.is_over() && KNOB(LP, 1) != 0) try_prices();
    for (; !search_.is_over(); turn += turn / 2) {
      walk(turn);
      const Weight before = gap();
      cores_->run(search_.work() + turn);
      // While cores close in fast, a descent would soon be out of date.
      if (!search_.is_over() && search_.best() &&
          static_cast<double>(gap()) > KNOB(FAST, 0.5) * static_cast<double>(before))
        descend(static_cast<Work>(KNOB(DS, 1) * static_cast<double>(turn)));
    }
  }

 private:
  Weight gap() const { return search_.upper() - search_.lower(); }

  void start_from(const PricedSum& start) {
    sum_.emplace(optimization_.rewritable(start));
    cores_.emplace(search_, *sum_);
  }

  /// Its share of a turn halves each time that it brings nothing.
  void walk(Work turn) {
    if (!optimization_.walk) return;
    const auto found =
        optimization_.walk->run(turn >> idle_walks_, search_.lower(), search_.upper());
    idle_walks_ = found ? 0 : std::min(idle_walks_ + 1, static_cast<int>(KNOB(IDLE, 3)));
    if (found) search_.offer(*found);
    TRACE("walk %ld\n", search_.upper());
  }

  void try_prices() {
    const auto priced = priced_by_rows(optimization_.model, optimization_.terms, IKNOB(LPW, 6000));
    TRACE("priced %ld lower %ld\n", priced ? priced->floor : -1, search_.lower());
    if (priced && priced->floor > search_.lower()) start_from(*priced);
  }

  void descend(Work work) {
    const Weight room = search_.upper() - sum_->floor();
    if (!descent_ || room < encoded_room_ / static_cast<Weight>(KNOB(REB, 3))) {
      const std::uint64_t affordable =
          std::min(optimization_.max_clauses, IKNOB(DAFF, 10) * search_.work());
      if (sum_->clauses_for_rest() > affordable) return;
      if (!optimization_.objective_encoding && !fits(affordable)) return;
      encoded_room_ = room;
      descent_.emplace(search_, *sum_, optimization_.objective_encoding, optimization_.max_clauses);
    }
    descent_->run(search_.work() + work);
  }

  bool fits(std::uint64_t affordable) {
    const SumTree rest = sum_->rest();
    const Weight highest = search_.upper() - 1 - sum_->floor();
    const IncrementalEncoding& encoding = choose_bound(rest, 0, highest, optimization_.max_clauses);
    return IncrementalBound::clauses_for(encoding, rest, 0, highest, affordable) <= affordable;
  }

  const Optimization& optimization_;
  Search& search_;
  std::optional<RewrittenSum> sum_;
  std::optional<CoreSearch> cores_;
  std::optional<Descent> descent_;
  int idle_walks_ = 0;
  /// How far the best solution was above the floor when the descent was encoded.
  Weight encoded_room_ = 0;
};

void run_mixed(const Optimization& optimization) { Turns(optimization).run(); }

}  // namespace

extern constexpr Strategy mixed_strategy{
    "Mixed", "Cores and descent take turns, and share both bounds", true, true, true, run_mixed};

}  // namespace amk
