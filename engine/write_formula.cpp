#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/auto/auto_formula.hpp>
#include <amk/engine/write_formula.hpp>
#include <amk/problems/flat_model.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void write_encodings(std::FILE* file, const Model& model, ModelEncoder& encoder) {
  const std::vector<ModelEncoder::Use> uses = encoder.uses(model);
  if (uses.empty() && model.weighted.size() == 0)
    fmt::print(file, "c no encoding: the model has only clauses\n");
  for (const auto& [encoding, count] : uses) {
    const char* const noun = count == 1 ? "constraint" : "constraints";
    if (encoding) {
      fmt::print(file, "c encoding {}: {} {}\n", encoding->name, count, noun);
    } else {
      fmt::print(file, "c no encoding: {} {} that plain clauses say\n", count, noun);
    }
  }
  for (const auto& [encoding, count] : encoder.weighted_uses(model)) {
    const char* const noun = count == 1 ? "constraint" : "constraints";
    if (encoding) {
      fmt::print(file, "c weighted encoding {}: {} {}\n", encoding->name, count, noun);
    } else {
      fmt::print(file, "c no weighted encoding: {} {} in which the weights do not matter\n", count,
                 noun);
    }
  }
}

void write_variables(std::FILE* file, const Model& model) {
  if (model.shown) {
    fmt::print(file, "c p show");
    for (const Var variable : *model.shown) fmt::print(file, " {}", variable.number());
    fmt::print(file, " 0\n");
  }
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    const std::string& name = model.names[index];
    if (!name.empty()) fmt::print(file, "c var {} {}\n", index + 1, name);
  }
}

void stream_formula(std::FILE* file, const Model& model, const Policy& policy,
                    std::uint64_t max_literals, const std::string& comments) {
  ModelEncoder encoder = policy.encoder(max_literals);
  const FormulaSize size = encoder.size(model);
  require_within(size, max_literals);
  VariablePool pool(model.variables);
  pool.fresh_block(size.aux_vars);

  fmt::print(file, "{}", comments);
  write_encodings(file, model, encoder);
  write_variables(file, model);
  DimacsWriter writer(file, static_cast<std::uint64_t>(pool.used()), size.clauses);
  encoder.encode(model, writer);
  writer.finish();
}

void write_in_order(std::FILE* file, const Model& model, const Policy& policy,
                    std::uint64_t max_literals) {
  if (!policy.is_auto()) return stream_formula(file, model, policy, max_literals, "");
  std::string reasons;
  const auto explain = [&](const std::string& reason) { reasons += "c " + reason + "\n"; };
  const AutoChoice choice =
      choose_formula(model, policy, {.max_literals = max_literals, .explain = explain});
  if (!choice.shaped) return stream_formula(file, model, choice.plain, max_literals, reasons);
  fmt::print(file, "{}", reasons);
  write_variables(file, model);
  write_dimacs(file, choice.shaped->clauses, choice.shaped->variables);
}

}  // namespace

void write_formula(std::FILE* file, const Model& stated, const Policy& policy,
                   std::uint64_t max_literals) {
  const FlatModel flat(stated, FlatModel::Use::solve);
  const Model& model = flat.model();
  policy.require_fit(model);
  if (!policy.has_formula()) return write_smt_lib(file, model);
  if (policy.order == Order::given) return write_in_order(file, model, policy, max_literals);
  write_in_order(file, reordered(model, policy.order, policy.seed), policy, max_literals);
}

}  // namespace amk
