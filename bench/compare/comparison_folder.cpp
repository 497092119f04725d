#include <amk/bench/compare/comparison_folder.hpp>
#include <amk/engine/formula.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

namespace amk {
namespace {

/// What writing the formulas may take after Ctrl-C, or once the budget is spent.
constexpr double least_writing_seconds = 2;

}  // namespace

ComparisonFolder::ComparisonFolder(std::filesystem::path root, std::filesystem::path drafts,
                                   Comparison& comparison, Controller& controller)
    : root_(std::move(root)),
      drafts_(std::move(drafts)),
      comparison_(comparison),
      controller_(controller) {
  std::vector<std::string> names{results_file().filename()};
  for (const NamedModel& model : comparison.models()) {
    inputs_.push_back(model.path);
    if (!model.stated->optimizes()) names.push_back(formula_name(model));
  }
  for (const Contender& contender : comparison.field()) {
    if (contender.formula) inputs_.push_back(contender.formula->path());
  }
  controller_.ask({{"names", names}});
  for (const std::string& name : names) require_writable(root_ / name, inputs_);
}

std::string ComparisonFolder::formula_name(const NamedModel& model) const {
  if (comparison_.models().size() == 1) return std::string(best_formula_name);
  return fitting_name(escape_name(model.name), "." + std::string(best_formula_name));
}

std::vector<std::string> ComparisonFolder::write_formulas(Json& conclusion,
                                                          Clock::time_point deadline) const {
  const Contender& maker = comparison_.contender(conclusion["formula_by"]);
  const std::vector<NamedModel>& models = comparison_.models();
  // Ordering and encoding cannot be interrupted, so a worker does them. It tells each one's error.
  const auto work = [&](const Send& send) {
    for (const NamedModel& model : models) {
      try {
        replace_file(drafts_ / formula_name(model), [&](std::FILE* file) {
          if (maker.formula) return maker.formula->write(file);
          write_formula(file, *model.stated, maker.policy,
                        comparison_.settings().limits.max_literals);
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
      conclusion["models"][index]["cnf"] = formula_name(models[index]);
    } else {
      std::filesystem::remove(drafts_ / formula_name(models[index]));
      failures.push_back(models[index].path + ": no CNF was written: " + errors[index]);
    }
  }
  return failures;
}

std::vector<std::string> ComparisonFolder::publish(Json& conclusion, Clock::time_point deadline) {
  std::filesystem::remove_all(drafts_);
  std::filesystem::create_directories(drafts_);
  std::vector<std::string> failures;
  if (conclusion.contains("formula_by")) {
    failures =
        write_formulas(conclusion, std::max(deadline, seconds_from_now(least_writing_seconds)));
  }
  for (const Json& name : conclusion["best"]) {
    for (std::size_t model = 0; model < comparison_.models().size(); ++model) {
      conclusion["best_cases"].push_back(
          comparison_.case_of(comparison_.contender(name), model).name());
    }
  }

  std::vector<Cell> solvers;
  for (const SolverSpec& solver : comparison_.settings().solvers) {
    solvers.emplace_back(1).front().solver = solver;
  }
  Json context = make_context(comparison_.settings(), solvers);
  for (const char* key : {"amk_suite", "amk_replicates", "amk_timeout_s", "amk_flags"}) {
    context.erase(key);
  }
  context.update(conclusion["context"]);
  context["amk_compare"] = Json::array({conclusion});
  for (const char* key : {"printed", "context"}) context["amk_compare"][0].erase(key);
  std::vector<std::string> command = own_command_line();
  command.front() = "amk";
  context["amk_command"] = command;
  if (interrupted()) context["amk_interrupted"] = true;
  replace_file(drafts_ / results_file().filename(), results_as_json(context, comparison_.rows()));
  // An earlier race's page and formulas must not pass for this one's, unless they are its input.
  std::vector<std::string> spared;
  for (const std::string& input : inputs_) {
    std::error_code absent;
    const std::string name = std::filesystem::canonical(input, absent).filename();
    if (std::filesystem::equivalent(input, root_ / name, absent)) spared.push_back(name);
  }
  controller_.ask({{"store", drafts_.parent_path().filename()}, {"spared", spared}});
  return failures;
}

}  // namespace amk
