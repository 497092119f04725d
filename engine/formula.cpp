#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/formula.hpp>
#include <amk/engine/native/smt_lib.hpp>
#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/translation.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void write_variables(std::FILE* file, const Model& model) {
  if (model.shown) {
    fmt::print(file, "c {}", model.shown_as_ind ? "ind" : "p show");
    for (const Var variable : *model.shown) fmt::print(file, " {}", variable.number());
    fmt::print(file, " 0\n");
  }
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    const std::string& name = model.names[index];
    if (!name.empty()) fmt::print(file, "c var {} {}\n", index + 1, name);
  }
}

void write_integers(std::FILE* file, const Model& model, const BooleanModel& booleans) {
  for (const ShownInteger& shown : model.integers.printed()) {
    const auto& [constant, terms] = booleans.reading(shown.variable);
    fmt::print(file, "c int {} = {}", shown.name, constant);
    for (const auto [weight, x] : terms) fmt::print(file, " + {}[{}]", weight, x.dimacs());
    fmt::print(file, "\n");
  }
}

/// A proof names the formula's variables by their numbers in it.
bool may_pack(const Policy& policy, const Context& context) {
  return policy.simplifies() && context.certificate == nullptr;
}

Formula formula_of(const Translation& translation, const Plan& plan, const Context& context) {
  Formula formula{{}, translation.highest_variable(plan)};
  formula.clauses.reserve(plan.size);
  formula.clauses.certify_in(context.proof);
  translation.write(plan, formula.clauses);
  formula.clauses.certify_in(nullptr);
  if (context.certificate != nullptr) context.certificate->tell_formula(formula.clauses);
  return formula;
}

void write_smt_lib(std::FILE* file, const Model& model, const Policy& policy) {
  if (!model.integers.empty()) return fmt::print(file, "{}", smt_script(model));
  const Context context;
  const Translation translation(model, FlatModel::Use::solve, false, policy, context);
  fmt::print(file, "{}", smt_script(translation.model()));
}

}  // namespace

Formula build_formula(const Model& model, const Policy& policy, const Context& context) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula");
  const Translation translation(model, FlatModel::Use::solve, may_pack(policy, context), policy,
                                context);
  return formula_of(translation, translation.plan(translation.simplify()), context);
}

void write_formula(std::FILE* file, const Model& model, const Policy& policy,
                   std::uint64_t max_literals, Certificate* certificate) {
  if (!policy.has_formula()) return write_smt_lib(file, model, policy);
  std::string comments;
  const Context context{.max_literals = max_literals,
                        .comment = [&](const std::string& line) { comments += "c " + line + "\n"; },
                        .certificate = certificate};
  const Translation translation(model, FlatModel::Use::solve, may_pack(policy, context), policy,
                                context);
  const Plan plan = translation.plan(translation.simplify());
  const auto variables = static_cast<std::uint64_t>(translation.highest_variable(plan));
  fmt::print(file, "{}", comments);
  write_variables(file, model);
  write_integers(file, model, translation.booleans());
  if (certificate != nullptr) {
    const Formula formula = formula_of(translation, plan, context);
    return write_dimacs(file, formula.clauses, formula.variables);
  }
  DimacsWriter writer(file, variables, plan.size.clauses);
  translation.write(plan, writer);
  writer.finish();
}

}  // namespace amk
