#include <amk/engine/auto/auto_formula.hpp>
#include <amk/engine/formula.hpp>
#include <amk/problems/flat_model.hpp>

#include <fmt/format.h>

namespace amk {

namespace {

void explain_weighted(const Model& model, ModelEncoder& encoder, const Policy& policy,
                      const Context& context) {
  for (const auto& [encoding, count] : encoder.weighted_uses(model)) {
    std::string_view reason = "the weights turn out not to matter";
    if (encoding != nullptr) {
      reason = encoding->arc_consistent ? "it propagates fully, at a size that is worth it"
                                        : "an encoding that propagates fully would be too large";
      if (policy.weighted != nullptr) reason = "--weighted says so";
    }
    context.explain(
        fmt::format("{} constraint{} with weights: {}, because {}", count, count == 1 ? "" : "s",
                    encoding != nullptr ? encoding->name : "clauses or a count", reason));
  }
}

}  // namespace

Formula build_plain_formula(const Model& model, const Policy& policy, const Context& context) {
  ModelEncoder encoder = policy.encoder(context.max_literals);
  const FormulaSize size = encoder.size(model);
  context.admit(size, model.variables);
  Formula formula;
  formula.clauses.reserve(size);
  formula.variables = encoder.encode(model, formula.clauses);
  if (context.explain) explain_weighted(model, encoder, policy, context);
  return formula;
}

Formula build_formula(const Model& stated, const Policy& policy, const Context& context,
                      bool solution_will_do) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula");
  const FlatModel flat(stated, FlatModel::Use::solve);
  const Model& model = flat.model();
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
