#include <amk/cnf/errors.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/opb_writer.hpp>
#include <amk/problems/row_text.hpp>

namespace amk {
namespace {

std::string objective_line(const Objective& objective, int decimals) {
  const auto number = [&](Weight units) {
    return (units < 0 ? "" : "+") + decimal_text(units, decimals) + " ";
  };
  std::string text = objective.maximize ? "max: " : "min: ";
  for (const auto [weight, literal] : objective.terms) {
    text += number(objective.maximize ? -weight : weight) + literal_text(literal) + " ";
  }
  return text + (objective.best_cost == 0 ? "" : number(objective.best_cost)) + ";\n";
}

}  // namespace

std::string opb_text(const Model& stated, std::span<const std::string> names) {
  if (!stated.integers.empty()) throw InputError("OPB cannot hold a model with integers");
  const FlatModel flat(stated, FlatModel::Use::solve);
  const Model& model = flat.model();
  std::string rows;
  std::size_t count = 0;
  const auto add = [&](Row row, const auto& constraint) {
    const std::optional<RowId> id = flat.origin(row);
    const std::string_view label = id ? stated.rows.source_of(*id).label : "";
    for (const std::string& comparison : row_texts(constraint)) {
      rows += (label.empty() ? "" : "@" + quoted_if_needed(label) + " ") + comparison + " ;\n";
      ++count;
    }
  };
  std::size_t place = 0;
  model.clauses.for_each_clause([&](std::span<const std::int32_t> words) {
    add({Row::Kind::clause, place++}, at_least(1, std::vector<Lit>(words.begin(), words.end())));
  });
  for (place = 0; const auto row : model.constraints) add({Row::Kind::constraint, place++}, row);
  for (place = 0; const auto row : model.weighted) add({Row::Kind::weighted, place++}, row);

  std::string head = "* #variable= " + std::to_string(model.variables) +
                     " #constraint= " + std::to_string(count) + "\n";
  for (std::size_t number = 1; number <= names.size(); ++number) {
    const std::string& name = names[number - 1];
    if (name.empty() || name == "x" + std::to_string(number)) continue;
    head += "* #name= " + std::to_string(number) + " " + quoted_if_needed(name) + "\n";
  }
  if (model.optimizes()) head += objective_line(*model.objective, model.decimals);
  return rows.insert(0, head);
}

}  // namespace amk
