#include <amk/engine/formula.hpp>
#include <amk/engine/solve.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/packed_model.hpp>

namespace amk {

namespace {

Solution answer_of(ObservedSolver& session) {
  const Answer answer = session.solve();
  return {answer, answer == Answer::sat ? session.model() : Assignment()};
}

Solution solve_natively(const Model& model, const Policy& policy, const SolverSpec& solver,
                        const Context& context) {
  ObservedSolver session(context, solver.make_native(Formulas::one), model.variables);
  if (policy.order == Order::given) {
    session.load_natively(model);
  } else {
    session.load_natively(
        context.during(Phase::encode, [&] { return reordered(model, policy.order, policy.seed); }));
  }
  return answer_of(session);
}

Solution solve_formula(const Model& model, const Policy& policy, const SolverSpec& solver,
                       const Context& context) {
  // Auto probes on the default solver. Any other is asked for its own answer.
  const bool takes_probes_solution = solver.label() == SolverSpec().label();
  Formula formula = build_formula(model, policy, context, takes_probes_solution);
  if (formula.solution && takes_probes_solution) return {Answer::sat, std::move(*formula.solution)};
  ObservedSolver session(context, solver.make(Formulas::one), model.variables);
  session.load(formula.clauses, formula.variables);
  formula.clauses = ClauseStore();
  return answer_of(session);
}

}  // namespace

Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context) {
  const FlatModel flat(model, FlatModel::Use::solve);
  policy.require_fit(flat.model());
  const PackedModel packed(flat.model());
  const auto [answer, found] = (policy.has_formula() ? solve_formula : solve_natively)(
      packed.model(), policy, solver, context);
  if (answer != Answer::sat) return {answer};
  Assignment values = flat.restore(packed.unpack(found));
  if (const auto violation = find_violation(model, values)) {
    throw WrongAnswer("in the solver's model, " + *violation);
  }
  return {answer, std::move(values)};
}

}  // namespace amk
