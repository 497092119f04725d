#include <amk/engine/formula.hpp>
#include <amk/engine/optimize/optimize.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/packed_model.hpp>

namespace amk {
namespace {

/// A first solution lets cores harden literals. If it is hard to come by, they go first.
constexpr Work first_solution_work = 3000;
/// The encodings of an objective have about this many literals in a clause.
constexpr std::uint64_t literals_per_clause = 3;

/// Turns penalties of the packed model into checked costs of the original, and passes them on.
class Scoreboard {
 public:
  Scoreboard(const Model& model, const Context& context, const OnProgress& on_progress)
      : original_(model),
        flat_(model, FlatModel::Use::optimize),
        packed_(flat_.model()),
        objective_(packed_.model().objective.value_or(Objective())),
        context_(context),
        on_progress_(on_progress) {
    state_.bound = objective_.cost(0);
  }

  const Model& model() const { return packed_.model(); }
  const Objective& objective() const { return objective_; }

  /// The least penalty that is of no interest.
  Weight upper() const {
    if (best_penalty_) return *best_penalty_;
    Weight most = 0;
    for (const WeightedLit& term : objective_.terms) most += term.weight;
    return std::min(most, objective_.max_penalty.value_or(most)) + 1;
  }

  void report(Weight lower, const Assignment* solution) {
    const bool is_new = solution != nullptr && penalty_of(model(), *solution) < upper();
    if (is_new) {
      state_.values = flat_.restore(packed_.unpack(*solution));
      if (const auto violation = find_violation(original_, state_.values)) {
        throw WrongAnswer("in the solver's model, " + *violation);
      }
      best_penalty_ = penalty_of(model(), *solution);
      state_.cost = cost_of(original_, state_.values);
      if (state_.cost != objective_.cost(*best_penalty_)) {
        throw WrongAnswer("the solution's cost is not the one that was searched for");
      }
    }
    using enum Optimum::Status;
    const bool is_closed = lower >= upper();
    state_.status =
        state_.cost ? (is_closed ? optimal : satisfiable) : (is_closed ? unsatisfiable : unknown);
    if (state_.status != unsatisfiable) state_.bound = objective_.cost(lower);
    context_.observer->bounds(state_.cost, state_.bound);
    if (on_progress_) on_progress_(state_, is_new);
  }

  Optimum result() && { return std::move(state_); }

 private:
  const Model& original_;
  FlatModel flat_;
  PackedModel packed_;
  Objective objective_;
  const Context& context_;
  const OnProgress& on_progress_;
  std::optional<Weight> best_penalty_;
  Optimum state_;
};

void optimize_natively(Scoreboard& board, const SolverSpec& solver, const Context& context) {
  const Model& model = board.model();
  const auto offer = [&](const Assignment& values) {
    if (penalty_of(model, values) < board.upper()) board.report(0, &values);
  };
  ObservedSolver session(context, solver.make_optimizer(), model.variables);
  session.load_natively(model);
  session.solver().minimize(to_native({board.objective().terms}), offer);
  const Answer answer = session.solve();
  if (answer == Answer::sat) offer(session.model());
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
  if (policy.objective && !chosen.descends) {
    throw InputError("--objective: " + std::string(chosen.name) +
                     " puts no bound on the objective");
  }
  return chosen;
}

/// A fraction of what encoding and loading the model will take.
Work first_walk_work(const Model& model) {
  std::size_t terms = model.objective->terms.size();
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    terms += model.weighted[index].terms.size();
  return 30 + terms / 10;
}

void optimize_by_strategy(Scoreboard& board, const Policy& policy, const SolverSpec& solver,
                          const Context& context) {
  const Strategy& strategy = strategy_for(policy, solver);
  const Model& model = board.model();
  const std::vector<WeightedLit>& terms = board.objective().terms;
  std::optional<LocalSearch> walk;
  const auto first_walk = [&] {
    return walk.emplace(model, context.seed).run(first_walk_work(model), 0, board.upper());
  };
  const bool walks = strategy.walks && !terms.empty();
  const std::optional<Assignment> walked =
      walks ? context.during(Phase::encode, first_walk) : std::nullopt;
  const Weight upper = board.upper();
  if (walked) board.report(0, &*walked);
  if (board.upper() == 0) return;
  Formula formula = build_formula(model, policy, context);
  ObservedSolver session(context, solver.make(), model.variables);
  session.load(formula.clauses, formula.variables);
  formula.clauses = ClauseStore();
  context.during(Phase::encode, [&] {
    Search search(session, terms, upper,
                  {[&](const Assignment& values) { return penalty_of(model, values); },
                   [&](const Search& now, const Assignment* solution) {
                     board.report(now.lower(), solution);
                   }});
    if (walked) search.offer(*walked);
    if (!walked) search.solve({}, solver.is_incremental() ? first_solution_work : unlimited_work);
    if (search.is_over()) return;
    const AtMostOneGroups groups(model);
    const Locality locality(model, terms);
    strategy.run({search, model, terms, groups, locality, walk, policy.objective,
                  context.max_literals / literals_per_clause});
  });
}

}  // namespace

Answer Optimum::answer() const {
  if (status == Status::unsatisfiable) return Answer::unsat;
  return status == Status::optimal ? Answer::sat : Answer::unknown;
}

Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context, const OnProgress& on_progress) {
  Scoreboard board(model, context, on_progress);
  policy.require_fit(board.model());
  if (board.objective().maximize) context.count("maximize", 1);
  board.report(0, nullptr);
  if (policy.has_formula()) {
    optimize_by_strategy(board, policy, solver, context);
  } else {
    optimize_natively(board, solver, context);
  }
  return std::move(board).result();
}

}  // namespace amk
