// Mixed: cores go on for as long as they close the gap at a good pace, which settles most models.
// When they stall, the others get a turn: branch and cut, prices from the linear relaxation, local
// search, neighbourhoods of the best solution, and linear search. Each uses the bounds that the
// others have reached, and gets less work while it brings nothing.

#include <amk/encoders/weighted/choice.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/optimize/subproblem.hpp>
#include <amk/search/cores/core_search.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

class Turns {
 public:
  explicit Turns(const Optimization& optimization)
      : optimization_(optimization),
        search_(optimization.search),
        tuning_(search_.tuning().optimizer),
        tree_(optimization.head_start.tree) {
    start_from({optimization.terms});
  }

  void run() {
    const bool on_formula = tuning_.part != Part::rows;
    const bool on_rows = tuning_.part != Part::formula;
    for (Work turn = tuning_.first_turn; !search_.is_over();
         turn = std::min(turn + (turn + 2) / 3, tuning_.longest_turn)) {
      work_given_ += turn;
      const bool has_pace =
          find_cores(on_formula ? turn : 1 + turn / tuning_.turns_per_solver_turn) && on_formula;
      if (search_.is_over()) break;
      if (has_pace && !is_tree_ahead() && ++turns_at_pace_ % tuning_.turns_alone != 0) continue;
      if (on_rows && optimization_.suits_relaxation) branch(turn);
      if (search_.is_over()) break;
      if (on_formula && !has_pace && optimization_.suits_relaxation && try_prices()) continue;
      if (on_rows) improve(turn);
      if (on_formula && !has_pace) descend(turn);
    }
  }

 private:
  using Part = Tuning::Optimizer::Part;

  void improve(Work turn) {
    search_locally(turn);
    if (search_.best() && !search_.is_over() && !search_.collects()) search_neighbourhoods(turn);
  }

  void descend(Work turn) {
    if (search_.is_over()) return;
    if (search_.best()) return search_linearly(solver_share_.of(turn));
    search_.solve({}, search_.work() + turn);
  }

  void start_from(const PricedSum& start) {
    sum_.emplace(optimization_.rewritable(start));
    cores_.emplace(search_, *sum_, search_.tuning().cores.patience);
  }

  /// What the cores have left to prove. The tree may have proved more.
  Weight above_floor() const { return search_.upper() - sum_->floor(); }

  /// Returns whether they closed a good part of it.
  bool find_cores(Work turn) {
    const Weight before = above_floor();
    cores_->run(search_.work() + solver_share_.of(turn));
    return before - above_floor() > before / tuning_.least_pace;
  }

  bool is_tree_ahead() const {
    return tree_ && tree_->lower() - sum_->floor() > above_floor() / tuning_.least_lead;
  }

  /// Null for as long as to copy them would take longer than all turns so far.
  const NormalRows* rows() {
    const Model& model = optimization_.model;
    const std::size_t terms = model.clauses.literals() + terms_in_sums(model);
    if (terms / search_.tuning().per_conflict.copied_terms <= work_given_ &&
        !std::exchange(has_copied_rows_, true))
      rows_ = normal_rows(model, search_.context().proof);
    return rows_ ? &*rows_ : nullptr;
  }

  /// The tree gets more than a turn while it nears its end, and less while cores prove as much.
  void branch(Work turn) {
    if (!tree_ && rows() == nullptr) return;
    if (!tree_)
      tree_.emplace(*rows(), optimization_.model.variables, optimization_.terms, search_.context());
    const Weight gap = search_.upper() - tree_->lower();
    const double progress = tree_->progress();
    tree_->run(search_, tree_share_.of(tuning_.most_tree_turns * turn));
    if (search_.is_closed()) return search_.context().say("branch and cut: the tree is closed");
    for (const Lit literal : tree_->take_fixed()) search_.add({&literal, 1});
    const bool is_closing = gap - (search_.upper() - tree_->lower()) > gap / tuning_.least_pace ||
                            tree_->progress() - progress > tuning_.least_tree_progress;
    // Prices have shown what the relaxation proves, where the tree is still solving it.
    const bool keeps_up =
        tree_->lower() >= sum_->floor() || (has_prices_ && tree_->root_values().empty());
    const bool is_tight = search_.gap() < search_.upper() / tuning_.tight_gap;
    const bool leads = keeps_up && (is_tight || (is_closing && is_tree_ahead()));
    tree_share_.note(leads);
    if (is_tree_ahead() || (is_closing && keeps_up))
      tree_share_.halvings = std::min(tree_share_.halvings, tuning_.tree_halvings / 2);
    const bool outdoes_solver = is_tree_ahead() || (leads && tree_->lower() > sum_->floor());
    solver_share_.note(!outdoes_solver);
  }

  void search_neighbourhoods(Work turn) {
    if (rows() == nullptr) return;
    if (!neighbourhoods_) neighbourhoods_.emplace(search_, optimization_.model, *rows());
    const Weight before = search_.upper();
    const bool by_relaxation = is_tree_ahead();
    neighbourhoods_->run(neighbourhood_share_.of(turn),
                         tree_ ? tree_->root_values() : std::span<const double>(),
                         [&](const Subproblem& part, Work work) {
                           return solve_subproblem(search_, part, work, by_relaxation);
                         });
    neighbourhood_share_.note(search_.upper() < before);
    if (search_.upper() < before)
      search_.context().say(fmt::format("neighbourhoods: a penalty of {}", search_.upper()));
  }

  bool try_prices() {
    if (!std::exchange(is_priced_, true))
      priced_ = priced_by_rows(optimization_.model, optimization_.terms, search_.context());
    const Weight worthwhile = std::min(above_floor(), sum_->floor()) / tuning_.least_gain_by_prices;
    if (!priced_ || priced_->floor - sum_->floor() <= worthwhile) return false;
    search_.context().say(fmt::format("prices: the rows prove a penalty of {}", priced_->floor));
    start_from(*std::exchange(priced_, std::nullopt));
    return has_prices_ = true;
  }

  void search_locally(Work turn) {
    std::optional<LocalSearch>& local = optimization_.head_start.local;
    if (!local) return;
    const auto found =
        local->run(local_share_.of(turn), search_.lower(), search_.upper(), search_.best());
    local_share_.note(found.has_value());
    if (!found) return;
    search_.offer(*found);
    search_.context().say(fmt::format("local search: a penalty of {}", search_.upper()));
  }

  void search_linearly(Work turn) {
    if (!linear_ || above_floor() < encoded_room_ / tuning_.stale_gap_factor) {
      cores_->settle();
      if (search_.is_over() || !is_linear_search_affordable()) return;
      encoded_room_ = above_floor();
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

  /// Halves with each turn that brings nothing, down to a floor.
  struct Share {
    int most_halvings;
    int halvings = 0;

    Work of(Work turn) const { return turn >> halvings; }
    void note(bool has_paid) { halvings = has_paid ? 0 : std::min(halvings + 1, most_halvings); }
  };

  const Optimization& optimization_;
  Search& search_;
  const Tuning::Optimizer& tuning_;
  std::optional<BranchAndCut>& tree_;
  Work work_given_ = 0;
  std::uint64_t turns_at_pace_ = 0;
  bool has_copied_rows_ = false;
  std::optional<NormalRows> rows_;
  std::optional<Neighbourhoods> neighbourhoods_;
  std::optional<RewrittenSum> sum_;
  std::optional<CoreSearch> cores_;
  /// Prices do not depend on the bounds, so they are found once, and wait until they pay.
  bool is_priced_ = false;
  bool has_prices_ = false;
  std::optional<PricedSum> priced_;
  Share solver_share_{tuning_.solver_halvings};
  Share tree_share_{tuning_.tree_halvings, tuning_.tree_halvings / 2};
  Share neighbourhood_share_{tuning_.local_search_halvings, 1};
  Share local_share_{tuning_.local_search_halvings};
  Share linear_share_{tuning_.linear_search_halvings};
  std::optional<LinearSearch> linear_;
  /// How far the best solution was above the floor when the linear search was encoded.
  Weight encoded_room_ = 0;
};

void run_mixed(const Optimization& optimization) { Turns(optimization).run(); }

}  // namespace

extern constexpr Strategy mixed_strategy{
    "Mixed",  "Cores, branch and cut, local and linear search take turns", true, true, true,
    run_mixed};

}  // namespace amk
