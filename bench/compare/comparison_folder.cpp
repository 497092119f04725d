#include <amk/bench/compare/comparison_folder.hpp>
#include <amk/cnf/dimacs_writer.hpp>
#include <amk/engine/formula.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

namespace amk {
namespace {

/// What writing the formulas may take after Ctrl-C, or once the budget is spent.
constexpr double least_writing_seconds = 2;

std::vector<std::string> inputs_of(const Comparison& comparison) {
  std::vector<std::string> inputs = comparison.settings.formulas;
  for (const NamedModel& model : comparison.models) inputs.push_back(model.path);
  return inputs;
}

std::string formula_name(const Comparison& comparison, const NamedModel& model) {
  if (comparison.models.size() == 1) return std::string(best_formula_name);
  return fitting_name(escape_name(model.name), "." + std::string(best_formula_name));
}

std::vector<std::string> write_formulas(const Comparison& comparison,
                                        const std::filesystem::path& drafts, Json& conclusion,
                                        Clock::time_point deadline) {
  const Contender& maker = comparison.contender(conclusion["formula_by"]);
  const std::vector<NamedModel>& models = comparison.models;
  // Ordering and encoding cannot be interrupted, so a worker does them. It tells each one's error.
  const auto work = [&](const Send& send) {
    for (const NamedModel& model : models) {
      try {
        replace_file(drafts / formula_name(comparison, model), [&](std::FILE* file) {
          if (maker.formula)
            return write_dimacs(file, maker.formula->cnf.clauses, maker.formula->cnf.variables);
          write_formula(file, *model.stated, maker.policy, comparison.settings.limits.max_literals);
        });
        send("");
      } catch (const std::exception& error) {
        send(error.what());
      }
    }
  };
  const auto must_stop = [&] {
    if (interrupted()) deadline = std::min(deadline, seconds_from_now(least_writing_seconds));
    return Clock::now() > deadline;
  };
  std::vector<std::string> errors;
  const WorkerEnd end =
      run_worker(work, [&](std::string_view text) { errors.emplace_back(text); }, must_stop);
  errors.resize(models.size(), end.was_stopped ? "the time ran out" : end.describe());

  std::vector<std::string> failures;
  for (std::size_t index = 0; index < models.size(); ++index) {
    if (errors[index].empty()) {
      conclusion["models"][index]["cnf"] = formula_name(comparison, models[index]);
    } else {
      std::filesystem::remove(drafts / formula_name(comparison, models[index]));
      failures.push_back(models[index].path + ": no CNF was written: " + errors[index]);
    }
  }
  return failures;
}

Json context_of(const CompareSettings& settings, Json conclusion) {
  Json context = make_context(settings);
  for (const SolverSpec& solver : settings.solvers) add_solver(context, solver);
  for (const char* key : {"amk_suite", "amk_replicates", "amk_timeout_s", "amk_flags"})
    context.erase(key);
  context.update(conclusion["context"]);
  for (const char* key : {"printed", "context"}) conclusion.erase(key);
  context["amk_compare"] = Json::array({conclusion});
  context["amk_command"] = own_command_line();
  context["amk_command"][0] = "amk";
  if (interrupted()) context["amk_interrupted"] = true;
  return context;
}

}  // namespace

void require_room(const Comparison& comparison, Controller& controller) {
  std::vector<std::string> names{"results.json"};
  for (const NamedModel& model : comparison.models) {
    if (!model.stated->optimizes()) names.push_back(formula_name(comparison, model));
  }
  controller.ask({{"names", names}});
  const std::vector<std::string> inputs = inputs_of(comparison);
  for (const std::string& name : names) require_writable(comparison.settings.root() / name, inputs);
}

std::vector<std::string> publish(const Comparison& comparison, Controller& controller,
                                 const std::vector<Json>& rows, Json& conclusion,
                                 Clock::time_point deadline) {
  const CompareSettings& settings = comparison.settings;
  // Files wait here until the controller moves them in.
  const std::filesystem::path drafts = settings.store() / "drafts";
  std::filesystem::remove_all(drafts);
  std::filesystem::create_directories(drafts);
  deadline = std::max(deadline, seconds_from_now(least_writing_seconds));
  std::vector<std::string> failures;
  if (conclusion.contains("formula_by"))
    failures = write_formulas(comparison, drafts, conclusion, deadline);
  for (const Json& name : conclusion["best"]) {
    for (std::size_t model = 0; model < comparison.models.size(); ++model)
      conclusion["best_cases"].push_back(
          comparison.case_of(comparison.contender(name), model).name());
  }
  replace_file(drafts / "results.json", results_as_json(context_of(settings, conclusion), rows));
  // An earlier race's page and formulas must not pass for this one's, unless they are its input.
  std::vector<std::string> spared;
  for (const std::string& input : inputs_of(comparison)) {
    std::error_code absent;
    const std::string name = std::filesystem::canonical(input, absent).filename();
    if (std::filesystem::equivalent(input, settings.root() / name, absent)) spared.push_back(name);
  }
  controller.ask({{"store", settings.store().filename()}, {"spared", spared}});
  return failures;
}

}  // namespace amk
