#include <amk/engine/formula.hpp>

namespace amk {
namespace {

Formula build_in_order(const Model& model, const Policy& policy, const Context& context) {
  ModelEncoder encoder = policy.encoder(context.max_literals);
  const FormulaSize size = encoder.size(model);
  context.admit(size, model.variables);
  Formula formula;
  formula.clauses.reserve(size);
  formula.variables = encoder.encode(model, formula.clauses);
  return formula;
}

}  // namespace

Formula build_formula(const Model& model, const Policy& policy, const Context& context) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula");
  policy.require_fit(model);
  return context.during(Phase::encode, [&] {
    if (policy.order == Order::given) return build_in_order(model, policy, context);
    return build_in_order(reordered(model, policy.order, policy.seed), policy, context);
  });
}

Session start_session(const Model& model, const Policy& policy, const SolverSpec& solver,
                      const Context& context, Formulas formulas) {
  if (policy.has_formula()) {
    const Formula formula = build_formula(model, policy, context);
    Session session(context, solver.make(formulas), model.variables);
    session.load(formula.clauses, formula.variables);
    return session;
  }
  Session session(context, solver.make_native(formulas), model.variables);
  if (policy.order == Order::given) {
    session.load_natively(model);
  } else {
    session.load_natively(
        context.during(Phase::encode, [&] { return reordered(model, policy.order, policy.seed); }));
  }
  return session;
}

}  // namespace amk
