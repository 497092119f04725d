#include <amk/engine/auto/auto_formula.hpp>
#include <amk/engine/formula.hpp>

namespace amk {

Formula build_plain_formula(const Model& model, const Policy& policy, const Context& context) {
  ModelEncoder encoder = policy.encoder(context.max_literals);
  const FormulaSize size = encoder.size(model);
  context.admit(size, model.variables);
  Formula formula;
  formula.clauses.reserve(size);
  formula.variables = encoder.encode(model, formula.clauses);
  return formula;
}

Formula build_formula(const Model& model, const Policy& policy, const Context& context,
                      bool solution_will_do) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula");
  policy.require_fit(model);
  const auto build = [&](const Model& ordered) {
    if (!policy.is_auto()) return build_plain_formula(ordered, policy, context);
    AutoChoice choice = choose_formula(ordered, policy, context, solution_will_do);
    return choice.shaped ? std::move(*choice.shaped)
                         : build_plain_formula(ordered, choice.plain, context);
  };
  return context.during(Phase::encode, [&] {
    return policy.order == Order::given ? build(model)
                                        : build(reordered(model, policy.order, policy.seed));
  });
}

}  // namespace amk
