#include <amk/engine/session.hpp>
#include <amk/engine/solve.hpp>
#include <amk/problems/packed_model.hpp>

namespace amk {
namespace {

Session load(const Model& model, const Policy& policy, const SolverSpec& solver,
             const Context& context) {
  if (!policy.has_formula()) {
    Session session(context, solver.make_native(Formulas::one), model.variables);
    session.load_natively(model);
    return session;
  }
  ModelEncoder encoder = policy.encoder();
  // Sizing is where an encoder plans, so it is part of the cost.
  const FormulaSize size = context.during(Phase::encode, [&] { return encoder.size(model); });
  context.admit(size, model.variables);
  ClauseStore clauses;
  const int variables = context.during(Phase::encode, [&] {
    clauses.reserve(size);
    return encoder.encode(model, clauses);
  });
  Session session(context, solver.make(Formulas::one), model.variables);
  session.load(clauses, variables);
  return session;
}

}  // namespace

Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context) {
  policy.require_fit(model);
  const PackedModel packed(model);
  std::optional<Model> ordered;
  if (policy.order != Order::given) {
    ordered = context.during(Phase::encode,
                             [&] { return reordered(packed.model(), policy.order, policy.seed); });
  }
  Session session = load(ordered ? *ordered : packed.model(), policy, solver, context);
  const Answer answer = session.solve();
  if (answer != Answer::sat) return {answer};
  Assignment values = packed.unpack(session.model());
  if (const auto violation = find_violation(model, values)) {
    throw WrongAnswer("in the solver's model, " + *violation);
  }
  return {answer, std::move(values)};
}

}  // namespace amk
