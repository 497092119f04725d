#include <amk/bench/compare/task.hpp>
#include <amk/encoders/cardinality/shape.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string commonest_shapes(const Model& model) {
  constexpr std::size_t shapes_shown = 4;
  std::map<std::string, std::size_t> counts;
  for (const Constraint row : model.constraints) {
    const Shape shape = Shape::of(row);
    ++counts[to_string(shape) + (shape.guarded ? ", guarded" : "")];
  }
  std::vector<std::pair<std::string, std::size_t>> shapes(counts.begin(), counts.end());
  std::ranges::stable_sort(shapes, std::greater(), [](const auto& shape) { return shape.second; });
  std::string text;
  for (std::size_t index = 0; index < std::min(shapes.size(), shapes_shown); ++index) {
    text += fmt::format("{} {} x {}", index == 0 ? ":" : ";", shapes[index].second,
                        shapes[index].first);
  }
  if (shapes.size() > shapes_shown) {
    text += "; " + counted(shapes.size() - shapes_shown, "other shape");
  }
  return text;
}

/// Counts along which a family may split, each under the words that follow it in a sentence.
Json traits_of(const NamedModel& named) {
  const Model& model = *named.model;
  std::size_t longest = 0;
  for (const auto row : model.constraints) longest = std::max(longest, row.literals.size());
  for (const auto row : model.weighted) longest = std::max(longest, row.terms.size());
  return {{"variables", named.stated->variables},
          {"literals in their longest constraint", longest},
          {"weighted constraints", model.weighted.size()},
          {"cardinality constraints", model.constraints.size()},
          {"clauses", model.clauses.clauses()}};
}

Json entry_of(const Contender& contender, const Comparison& comparison) {
  Json levels = Json::object();
  for (const auto& [factor, level] : contender.levels) levels[factor] = level;
  std::string kind = contender.has_encoder_program() ? "encoder" : "policy";
  if (!contender.policy.has_formula()) kind = "native";
  if (contender.formula) kind = "formula";
  if (contender.program) kind = "program";
  const std::string& solver = contender.solver.label();
  const bool is_usual = solver == contender.policy.default_solver().label();
  const bool is_default = kind == "policy" && contender.policy.name() == Policy().name() &&
                          solver == comparison.settings.solvers.front().label();
  const Strategy& strategy =
      contender.policy.strategy ? *contender.policy.strategy : strategies().front();
  return {{"name", contender.name},
          {"kind", kind},
          {"flags", contender.flags()},
          {"solver", is_usual ? "" : solver},
          {"levels", levels},
          {"strategy", kind == "native" || kind == "program" ? "" : strategy.name},
          {"default", is_default},
          {"favourite", contender.favourite},
          {"named", contender.named},
          {"command", contender.program
                          ? contender.program->command_on(shell_line({comparison.models[0].path}))
                          : ""}};
}

}  // namespace

std::string describe(const NamedModel& named) {
  const Model& model = *named.model;
  std::string text = counted(static_cast<std::uint64_t>(named.stated->variables), "variable") +
                     ", " + counted(model.clauses.clauses(), "clause") + ", ";
  if (const std::size_t rows = named.stated->integers.rows.size(); rows > 0)
    text = counted(rows, "row") + " of integers; as Auto encodes them, " +
           counted(model.clauses.clauses(), "clause") + ", ";
  if (model.optimizes())
    text += "an objective of " + counted(model.objective->terms.size(), "term") + ", ";
  if (model.weighted.size() > 0)
    text += counted(model.weighted.size(), "weighted constraint") + ", ";
  return text + counted(model.constraints.size(), "cardinality constraint") +
         commonest_shapes(model);
}

Json task_of(const Comparison& comparison, double budget_seconds) {
  const CompareSettings& settings = comparison.settings;
  const Workers& workers = settings.workers;
  const std::uint64_t literals = settings.limits.max_literals;
  Json task{{"budget", budget_seconds},
            {"replicates", settings.is_study ? settings.replicates : 0},
            {"jobs", workers.on_slurm ? workers.slurm.tasks : workers.jobs},
            {"timeout", or_null(settings.limits.seconds)},
            {"optimizing", settings.optimizing},
            {"bound", or_null(settings.bound)},
            {"max_literals", literals == default_max_literals ? 0 : literals},
            {"solver", escape_name(settings.solvers.front().label())}};
  for (const Contender& one : comparison.field)
    task["contenders"].push_back(entry_of(one, comparison));
  for (const NamedModel& one : comparison.models) {
    task["models"].push_back({{"name", escape_name(one.name)},
                              {"path", one.path},
                              {"summary", describe(one)},
                              {"decimals", one.stated->decimals},
                              {"traits", traits_of(one)}});
  }
  return task;
}

}  // namespace amk
