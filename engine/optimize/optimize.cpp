#include <amk/engine/optimize/optimize.hpp>
#include <amk/engine/optimize/ranking.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/proof/certificate.hpp>
#include <amk/search/bisection.hpp>

namespace amk {
namespace {

/// The encodings of an objective have about this many literals in a clause.
constexpr std::uint64_t literals_per_clause = 3;

/// Turns penalties of the flat model into checked costs of the stated one, and passes them on.
class Scoreboard {
 public:
  explicit Scoreboard(const OptimumQuestion& question)
      : question_(question), objective_(question.model.objective.value_or(Objective())) {
    state_.bound = objective_.cost(0);
  }

  const Objective& objective() const { return objective_; }

  /// The least penalty that is of no interest.
  Weight upper() const {
    if (best_penalty_) return *best_penalty_;
    Weight most = 0;
    for (const WeightedLit& term : objective_.terms) most += term.weight;
    return std::min(most, objective_.max_penalty.value_or(most)) + 1;
  }

  void report(Weight lower, const Assignment* solution) {
    const bool is_new = solution != nullptr && penalty_of(question_.model, *solution) < upper();
    if (is_new) {
      state_.values = question_.restore(*solution);
      best_penalty_ = penalty_of(question_.model, *solution);
      state_.cost = cost_of(question_.stated, state_.values);
      if (state_.cost != objective_.cost(*best_penalty_))
        throw WrongAnswer("the solution's cost is not the one that was searched for");
    }
    if (Certificate* const certificate = question_.context.certificate)
      certificate->tell_lower(lower);
    using enum Optimum::Status;
    const bool is_closed = lower >= upper();
    state_.status =
        state_.cost ? (is_closed ? optimal : satisfiable) : (is_closed ? unsatisfiable : unknown);
    if (state_.status != unsatisfiable) state_.bound = objective_.cost(lower);
    question_.context.observer->bounds(state_.cost, state_.bound);
    if (question_.on_progress) question_.on_progress(state_, is_new);
  }

  Optimum result() && { return std::move(state_); }

 private:
  const OptimumQuestion& question_;
  Objective objective_;
  std::optional<Weight> best_penalty_;
  Optimum state_;
};

void optimize_natively(Scoreboard& board, const OptimumQuestion& question) {
  const auto offer = [&](const Assignment& values) {
    if (penalty_of(question.model, values) < board.upper()) board.report(0, &values);
  };
  ObservedSolver solver(question.context, question.solver.make_optimizer(),
                        question.model.variables);
  solver.load_natively(question.model);
  solver.solver().minimize(to_native({board.objective().terms}), offer);
  const Answer answer = solver.solve();
  if (answer == Answer::sat) offer(solver.model());
  if (answer != Answer::unknown) board.report(board.upper(), nullptr);
}

const Strategy& strategy_for(const Policy& policy, const SolverSpec& solver) {
  const auto fits = [&](const Strategy& one) {
    return solver.is_incremental() || !one.needs_cores;
  };
  const Strategy& fallback = *std::ranges::find_if(strategies(), fits);
  const Strategy& chosen = policy.strategy ? *policy.strategy : fallback;
  if (!fits(chosen)) {
    throw InputError(
        std::string(chosen.name) +
        " needs unsatisfiable cores, which a solver program does not give; use --strategy " +
        std::string(fallback.name) + ", or a linked solver");
  }
  if (policy.objective && !chosen.bounds_objective) {
    throw InputError("--objective: " + std::string(chosen.name) +
                     " puts no bound on the objective");
  }
  return chosen;
}

Work first_local_work(const Model& model, const Tuning::LocalSearch& tuning) {
  std::size_t terms = model.objective->terms.size();
  for (const WeightedConstraint row : model.weighted) terms += row.terms.size();
  return tuning.first_work + terms / tuning.terms_per_work;
}

void look_for_first_solution(Search& search, const SolverSpec& solver) {
  const Tuning::Optimizer& tuning = search.tuning().optimizer;
  if (search.best()) return;
  search.solve({}, solver.is_incremental() ? tuning.first_solution_work : unlimited_work);
  if (search.best() || !tuning.work_without_solution) return;
  if (search.solve({}, *tuning.work_without_solution) == Answer::unknown) search.stop();
}

/// Weighted rows take long to encode, and suit the relaxation, so branch and cut has that long
/// first. Cores are weak on long sums of integers, so there it has a turn at least.
Work first_tree_work(const OptimumQuestion& question) {
  const IntegerModel& integers = question.stated.integers;
  const Tuning& tuning = question.context.tuning;
  if (!integers.has_only_linear_rows() || tuning.optimizer.part == Tuning::Optimizer::Part::formula)
    return 0;
  const bool has_long_sum = std::ranges::any_of(integers.rows, [&](const IntegerRow& row) {
    return integers.is_long_sum(std::get<LinearRow>(row.rule).terms);
  });
  return std::max(work_to_load_weights(question.model, tuning),
                  has_long_sum ? tuning.optimizer.first_turn : 0);
}

void run_head_start(HeadStart& start, Search& search, const OptimumQuestion& question) {
  const Model& model = question.model;
  const Tuning& tuning = search.tuning();
  if (!model.objective || search.is_closed()) return;
  // Local search flips one Boolean at a time, which seldom leads from one integer to another.
  if (!model.objective->terms.empty() && question.stated.integers.empty())
    start.local.emplace(model, *model.objective, search.context().seed, tuning);
  // A search that collects must rule each solution out in the real solver.
  if (search.collects()) return;
  if (start.local) {
    const Work work = first_local_work(model, tuning.local_search);
    if (const auto found = start.local->run(work, 0, search.upper())) search.offer(*found);
  }
  const Work work = first_tree_work(question);
  if (work == 0 || search.is_closed()) return;
  if (const std::optional<NormalRows> rows = normal_rows(model, search.proof())) {
    start.tree.emplace(*rows, model.variables, model.objective->terms, search.context());
    start.tree->run(search, work);
  }
}

/// Returns whether it closed the search. Making a solver is no part of any phase.
bool run_strategy(const OptimumQuestion& question, Weight upper, Search::Hooks hooks) {
  const Policy& policy = question.policy;
  const Strategy& strategy = strategy_for(policy, question.solver);
  const Model& model = question.model;
  const Context& context = question.context;
  const std::vector<WeightedLit> no_terms;
  const std::vector<WeightedLit>& terms = model.objective ? model.objective->terms : no_terms;
  hooks.below = [&](Weight penalty) { return context.certificate->below(penalty); };
  hooks.penalty = [&](const Assignment& values) { return penalty_of(model, values); };

  HeadStart start;
  if (strategy.has_head_start || question.start) {
    ObservedSolver idle(context, SolverSpec().make(), model.variables);
    const bool is_closed = context.during(Phase::encode, [&] {
      Search early(idle, terms, upper, hooks);
      if (question.start) early.offer(*question.start);
      if (strategy.has_head_start) run_head_start(start, early, question);
      start.best = early.best();
      return early.is_closed();
    });
    if (is_closed) return true;
  }

  ObservedSolver& solver = question.loaded_solver();
  hooks.solve = question.solve;
  return context.during(Phase::encode, [&] {
    Search search(solver, terms, upper, std::move(hooks));
    if (question.assumptions) search.confine(*question.assumptions);
    if (start.tree && context.proof == nullptr) search.raise_lower(start.tree->lower());
    if (start.best) search.offer(*start.best);
    look_for_first_solution(search, question.solver);
    if (!question.stated.integers.empty() && !policy.strategy && !policy.objective) {
      if (const auto bisection = Bisection::of(model, terms)) bisection->run(search);
    }
    if (!search.is_over()) {
      const AtMostOneGroups groups(model);
      const Locality locality(model, terms, context.tuning.locality);
      strategy.run({search, model, terms, groups, locality, start, policy.objective,
                    context.max_literals / literals_per_clause,
                    question.stated.integers.has_only_linear_rows()});
    }
    search.certify_lower();
    if (question.assumptions) search.release();
    return search.is_closed();
  });
}

void optimize_by_strategy(Scoreboard& board, const OptimumQuestion& question) {
  const auto report = [&](const Search& now, const Assignment* solution) {
    board.report(now.told_lower(), solution);
  };
  run_strategy(question, board.upper(), {.progress = report});
}

}  // namespace

Answer Optimum::answer() const {
  if (status == Status::unsatisfiable) return Answer::unsat;
  return status == Status::optimal ? Answer::sat : Answer::unknown;
}

Optimum find_optimum(const OptimumQuestion& question) {
  Scoreboard board(question);
  if (board.objective().maximize) question.context.count("maximize", 1);
  board.report(0, nullptr);
  (question.policy.has_formula() ? optimize_by_strategy : optimize_natively)(board, question);
  return std::move(board).result();
}

Answer rank(const OptimumQuestion& question, Ranking& ranking) {
  Search::Hooks hooks;
  hooks.progress = [&](Search& search, const Assignment*) { ranking.tell_proved(search); };
  hooks.collect = [&](Search& search, const Assignment& solution, Weight penalty) {
    return ranking.collect(search, question.model.objective->terms, solution, penalty);
  };
  const bool is_closed = run_strategy(question, Scoreboard(question).upper(), hooks);
  if (ranking.has_told_all()) return Answer::sat;
  return is_closed ? Answer::unsat : Answer::unknown;
}

}  // namespace amk
