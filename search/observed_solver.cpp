#include <amk/search/observed_solver.hpp>

namespace amk {

NativeSum to_native(const WeightedConstraint& constraint) {
  NativeSum sum{{}, constraint.at_least, constraint.at_most, constraint.guard};
  for (const auto [weight, literal] : constraint.terms) {
    sum.literals.push_back(literal);
    sum.weights.push_back(weight);
  }
  return sum;
}

ObservedSolver::ObservedSolver(const Context& context, std::shared_ptr<Solver> solver, int inputs)
    : context_(context),
      solver_(context.wrap ? context.wrap(std::move(solver), inputs) : std::move(solver)),
      inputs_(inputs) {
  if (context.proof != nullptr) solver_->certify_in(*context.proof);
}

void ObservedSolver::load(const ClauseStore& clauses, int variables) {
  loaded_ += {0, clauses.clauses(), clauses.literals()};
  loaded_.aux_vars = static_cast<std::uint64_t>(variables - inputs_);
  context_.observer->formula(loaded_, inputs_);
  context_.during(Phase::load, [&] { solver_->load(clauses, variables); });
}

void ObservedSolver::load_natively(const Model& model) {
  context_.count("vars", model.variables);
  std::vector<NativeSum> sums;
  for (const auto [literals, at_least, at_most, guard] : model.constraints)
    sums.push_back({{literals.begin(), literals.end()}, at_least, at_most, guard});
  std::ranges::transform(model.weighted, std::back_inserter(sums), to_native);
  context_.during(Phase::load, [&] {
    solver_->load(model.clauses, model.variables);
    solver_->load_sums(sums);
  });
}

void ObservedSolver::load_terms(std::vector<const z3::expr*> terms) {
  context_.during(Phase::load, [&] { solver_->load_terms(terms); });
}

Answer ObservedSolver::solve(std::optional<int> conflicts, std::span<const Lit> assumptions) {
  if (context_.out_of_time()) return Answer::unknown;
  const Effort before = solver_->effort();
  solver_->set_limits({context_.observer->seconds_left(), conflicts});
  const Answer answer = context_.during(Phase::solve, [&] { return solver_->solve(assumptions); });
  if (answer == Answer::unknown && !conflicts && !context_.out_of_time()) {
    throw SolverError("the solver gave up before any limit of ours was reached");
  }
  const Effort after = solver_->effort();
  conflicts_ = after.conflicts.value_or(0);
  const auto add = [&](std::string_view name, std::optional<std::uint64_t> Effort::* counter) {
    if (!(after.*counter)) return;
    context_.count(name, *(after.*counter) - (before.*counter).value_or(0), Observer::Fold::sum);
  };
  add("conflicts", &Effort::conflicts);
  add("decisions", &Effort::decisions);
  add("propagations", &Effort::propagations);
  return answer;
}

}  // namespace amk
