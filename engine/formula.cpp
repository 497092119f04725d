#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/formula.hpp>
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

}  // namespace

Formula build_formula(const Model& model, const Policy& policy, const Context& context) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula");
  const Translation translation(model, FlatModel::Use::solve, policy.simplifies(), policy, context);
  const Plan plan = translation.plan(translation.simplify());
  Formula formula{{}, translation.highest_variable(plan)};
  formula.clauses.reserve(plan.size);
  translation.write(plan, formula.clauses);
  return formula;
}

void write_formula(std::FILE* file, const Model& model, const Policy& policy,
                   std::uint64_t max_literals) {
  if (!policy.has_formula()) return write_smt_lib(file, model, policy);
  std::string comments;
  const Context context{.max_literals = max_literals, .explain = [&](const std::string& line) {
                          comments += "c " + line + "\n";
                        }};
  const Translation translation(model, FlatModel::Use::solve, policy.simplifies(), policy, context);
  const Plan plan = translation.plan(translation.simplify());
  const auto variables = static_cast<std::uint64_t>(translation.highest_variable(plan));
  fmt::print(file, "{}", comments);
  write_variables(file, model);
  write_integers(file, model, translation.booleans());
  DimacsWriter writer(file, variables, plan.size.clauses);
  translation.write(plan, writer);
  writer.finish();
}

}  // namespace amk
