#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/write_formula.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void write_comments(std::FILE* file, const Model& model, const ModelEncoder& encoder) {
  const std::vector<ModelEncoder::Use> uses = encoder.uses(model);
  if (uses.empty()) fmt::print(file, "c no encoding: the model has only clauses\n");
  for (const auto& [encoding, count] : uses) {
    const char* const noun = count == 1 ? "constraint" : "constraints";
    if (encoding) {
      fmt::print(file, "c encoding {}: {} {}\n", encoding->name, count, noun);
    } else {
      fmt::print(file, "c no encoding: {} {} that plain clauses say\n", count, noun);
    }
  }
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    const std::string& name = model.names[index];
    if (!name.empty()) fmt::print(file, "c var {} {}\n", index + 1, name);
  }
}

}  // namespace

void write_formula(std::FILE* file, const Model& model, const Policy& policy,
                   std::uint64_t max_literals) {
  if (!policy.has_formula()) throw InputError(policy.name() + " has no formula to write");
  policy.require_fit(model);
  ModelEncoder encoder = policy.encoder();
  const FormulaSize size = encoder.size(model);
  require_within(size, max_literals);
  VariablePool pool(model.variables);
  pool.fresh_block(size.aux_vars);

  write_comments(file, model, encoder);
  DimacsWriter writer(file, static_cast<std::uint64_t>(pool.used()), size.clauses);
  if (policy.order == Order::given) {
    encoder.encode(model, writer);
  } else {
    encoder.encode(reordered(model, policy.order, policy.seed), writer);
  }
  writer.finish();
}

}  // namespace amk
