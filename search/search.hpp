#pragma once

#include <amk/cnf/variable_pool.hpp>
#include <amk/search/observed_solver.hpp>

namespace amk {

/// The hunt for a solution with a low penalty on one solver: both bounds, and the formula as it
/// grows. Clauses may rule out any solution that is no better than the best one known.
class Search {
 public:
  struct Hooks {
    /// The penalty of a model that the solver found.
    std::function<Weight(const Assignment&)> penalty = nullptr;
    /// If given, hears of each better bound, and of the solution that gave an upper one.
    std::function<void(Search&, const Assignment*)> progress = nullptr;
    /// If given, gets a copy of each clause that is added.
    ClauseSink* transcript = nullptr;
    /// If given, the search is for several solutions. This takes each below upper() with its
    /// penalty, rules it out, and returns the new upper().
    std::function<Weight(Search&, const Assignment&, Weight)> collect = nullptr;
    /// If given, stands in for solve(), to take in what others have found between its steps.
    std::function<Answer(Search&, std::span<const Lit>, Work)> solve = nullptr;
    /// Under a proof: derives "the penalty is below this", which is the search's upper().
    std::function<Proof::Id(Weight)> below = nullptr;
  };
  /// Derives a lower bound on the penalty, or a contradiction. It may be called much later.
  using Reason = std::function<Proof::Id()>;

  /// The penalty is the sum of `terms`, and only one below `upper` is of interest.
  Search(ObservedSolver& solver, std::span<const WeightedLit> terms, Weight upper, Hooks hooks);

  /// For a solver that outlives the search; call it first. Each call then assumes these literals,
  /// and the added clauses hold only under a new one, until release() makes that false.
  void confine(std::span<const Lit> assumptions);
  void release();

  /// New variables and clauses reach the solver with the next solve().
  VariablePool pool;
  ClauseStore added;
  /// Adds a clause that follows by unit propagation, and returns its id if there is a proof.
  Proof::Id add(std::span<const Lit> clause, std::span<const Proof::Id> hints = {});

  /// No solution has a lower penalty.
  Weight lower() const { return lower_; }
  /// That of the best solution, if there is one.
  Weight upper() const { return upper_; }
  Weight gap() const { return upper_ - lower_; }
  const std::optional<Assignment>& best() const { return best_; }
  bool is_closed() const { return lower_ >= upper_; }
  void stop() { is_stopped_ = true; }
  /// Closed, stopped or out of time.
  bool is_over() const { return is_closed() || is_stopped_; }
  /// With no reason, unit propagation must lead to a contradiction.
  void raise_lower(Weight bound, Reason reason = nullptr);
  /// Then a solution need not lower upper().
  bool collects() const { return hooks_.collect != nullptr; }

  /// Null unless the user wants one. The next three are for a proof.
  Proof* proof() const { return context().proof; }
  Proof::Id below_upper() const { return hooks_.below(upper_); }
  /// Derives lower(). That takes as long as the sum is, so the search does it only now and then.
  void certify_lower();
  /// The lower bound that may be told: under a proof, the last one that was derived.
  Weight told_lower() const { return proof() != nullptr ? std::min(certified_, upper_) : lower_; }

  const Context& context() const { return solver_.context(); }
  const Tuning& tuning() const { return context().tuning; }
  Work work() const { return work_; }

  /// Gives up with `unknown` once work() reaches `until`. A model becomes the best if it is, and a
  /// refutation that needs no assumption closes the search.
  Answer solve(std::span<const Lit> assumptions, Work until) {
    return hooks_.solve ? hooks_.solve(*this, assumptions, until) : solve_alone(assumptions, until);
  }
  Answer solve_alone(std::span<const Lit> assumptions, Work until);
  /// Takes a solution that was found in another way, if it is the best.
  void offer(const Assignment& solution);
  /// After `unsat`.
  const std::vector<Lit>& core() const { return core_; }
  /// After `sat`.
  const Assignment& model() const { return model_; }

  /// Says that the literal will be assumed or used in later clauses.
  void keep(Lit literal) { kept_.push_back(literal); }
  /// Whether the solver tries the best solution's values first (Demirovic and Stuckey 2019).
  void follow_best(bool on);
  /// Hands over what has been added.
  void flush();

 private:
  void certify_lower_if_due();
  void certify_core();

  ObservedSolver& solver_;
  /// What confine() gave, and last its own literal.
  std::vector<Lit> conditions_;
  Hooks hooks_;
  /// The penalty's literals, negated: the values that the first model should try.
  std::vector<Lit> wishes_;
  Weight lower_ = 0;
  Weight upper_;
  Reason reason_;
  Weight certified_ = 0;
  Proof::Id certified_id_ = 0;
  Proof::Id core_id_ = 0;
  std::optional<Assignment> best_;
  Assignment model_;
  std::vector<Lit> core_;
  std::vector<Lit> kept_;
  Work work_ = 0;
  bool is_stopped_ = false;
  bool follows_wishes_ = true;
  bool follows_best_ = false;
  bool phases_are_stale_ = true;
};

}  // namespace amk
