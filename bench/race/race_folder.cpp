#include <amk/bench/race/model_summary.hpp>
#include <amk/bench/race/race_folder.hpp>
#include <amk/engine/formula.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr const char* results_name = "results.json";
/// What writing the formulas may take after Ctrl-C, or once the budget is spent.
constexpr double least_writing_seconds = 2;

/// Ordering and encoding cannot be interrupted, so a worker does them. Throws LimitError.
void write_by(Clock::time_point& deadline, std::FILE* file, const WriteFile& write) {
  const auto work = [&](const Send& send) {
    try {
      write(file);
      check_system(std::fflush(file), "cannot write");
      send("");
    } catch (const std::exception& error) {
      send(error.what());
    }
  };
  const auto must_stop = [&] {
    if (interrupted()) deadline = std::min(deadline, seconds_from_now(least_writing_seconds));
    return Clock::now() > deadline;
  };
  std::optional<std::string> failure;
  const WorkerEnd end =
      run_worker(work, [&](std::string_view text) { failure = text; }, must_stop, fileno(file));
  if (!failure) failure = end.was_stopped ? "the time ran out" : end.describe();
  if (!failure->empty()) throw LimitError(*failure);
}

}  // namespace

RaceFolder::RaceFolder(const std::filesystem::path& root, const RaceStudy& study,
                       Controller& controller, std::vector<std::string> model_flags)
    : root_(root.empty() ? "." : root),
      drafts_(Journal::folder_in(root_) / "drafts"),
      study_(study),
      controller_(controller),
      model_flags_(std::move(model_flags)) {
  std::vector<std::string> names{results_name};
  for (const NamedModel& model : study.models()) {
    inputs_.push_back(model.path);
    if (!study.optimizing()) names.push_back(formula_name(model));
  }
  for (const Contender& contender : study.field()) {
    if (contender.formula) inputs_.push_back(contender.formula->path());
  }
  controller_.ask({{"names", names}});
  for (const std::string& name : names) require_writable(root_ / name, inputs_);
}

std::filesystem::path RaceFolder::results_file() const { return root_ / results_name; }

std::string RaceFolder::formula_name(const NamedModel& model) const {
  if (study_.models().size() == 1) return std::string(best_formula_name);
  return fitting_name(escape_name(model.name), "." + std::string(best_formula_name));
}

std::string RaceFolder::command_for(const char* verb, const Contender& contender,
                                    const NamedModel& model) const {
  if (contender.formula) return "";
  std::vector<std::string> words = contender.flags();
  words.insert(words.begin(), {"amk", verb});
  words.insert(words.end(), model_flags_.begin(), model_flags_.end());
  const Settings& settings = study_.settings();
  if (const std::string& solver = settings.solvers.front().label();
      verb != std::string_view("encode") && solver != contender.policy.default_solver().label()) {
    words.insert(words.end(), {"--solver", solver});
  }
  // The default may choose by this limit, so a lower one matters too.
  if (settings.limits.max_literals != default_max_literals) {
    words.insert(words.end(), {"--max-literals", std::to_string(settings.limits.max_literals)});
  }
  words.push_back(model.path.starts_with('-') && model.path != "-" ? "./" + model.path
                                                                   : model.path);
  return shell_line(words);
}

/// The formulas are the recommendation's or, if it has none, those of the best that has.
void RaceFolder::hand_over(Json& conclusion, Clock::time_point deadline,
                           std::vector<std::string>& failures) {
  const Contender* maker = &study_.contender(conclusion["choice"]);
  for (const Json& row : conclusion["table"]) {
    if (!maker->policy.has_formula() && row["usable"]) maker = &study_.contender(row["contender"]);
  }
  if (!maker->policy.has_formula()) return;
  conclusion["formula_by"] = maker->name;
  for (std::size_t index = 0; index < study_.models().size(); ++index) {
    const NamedModel& model = study_.models()[index];
    const auto write = [&](std::FILE* file) {
      if (maker->formula) return maker->formula->write(file);
      write_formula(file, *model.stated, maker->policy, study_.settings().limits.max_literals);
    };
    Json& entry = conclusion["models"][index];
    entry["command"] = command_for("encode", *maker, model);
    try {
      replace_file(drafts_ / formula_name(model),
                   [&](std::FILE* file) { write_by(deadline, file, write); });
      entry["cnf"] = formula_name(model);
    } catch (const LimitError& error) {
      failures.push_back(fmt::format("{}: no CNF was written: {}", model.path, error.what()));
    }
  }
}

void RaceFolder::describe_race(Json& conclusion) const {
  const std::vector<NamedModel>& models = study_.models();
  const bool is_single = models.size() == 1;
  conclusion.update({{"model", is_single ? escape_name(models.front().name)
                                         : fmt::format("{} models", models.size())},
                     {"solver", escape_name(study_.settings().solvers.front().label())},
                     {"flags", Json::array()},
                     {"command", ""},
                     {"best_cases", Json::array()}});
  for (std::size_t index = 0; index < models.size(); ++index) {
    conclusion["models"][index].update(
        {{"name", escape_name(models[index].name)}, {"summary", describe(models[index])}});
    for (const Json& name : conclusion["best"]) {
      conclusion["best_cases"].push_back(study_.case_of(name, index).name());
    }
  }
  conclusion["summary"] = is_single ? conclusion["models"][0]["summary"] : Json("");
  if (conclusion["choice"].is_null()) return;
  const Contender& choice = study_.contender(conclusion["choice"]);
  const char* const verb = choice.policy.has_formula() ? "encode" : "solve";
  conclusion["flags"] = choice.flags();
  conclusion["command"] =
      command_for(study_.optimizing() ? "optimize" : verb, choice, models.front());
}

std::vector<std::string> RaceFolder::publish(RaceResult& result, Clock::time_point deadline) {
  Json& conclusion = result.conclusion;
  describe_race(conclusion);
  std::filesystem::remove_all(drafts_);
  std::filesystem::create_directories(drafts_);
  std::vector<std::string> failures;
  if (!conclusion["choice"].is_null() && !study_.optimizing()) {
    hand_over(conclusion, std::max(deadline, seconds_from_now(least_writing_seconds)), failures);
  }

  Case any;
  any.solver = study_.settings().solvers.front();
  Json context = make_context(study_.settings(), {{any}});
  // The race chooses these as it goes.
  for (const char* key : {"amk_suite", "amk_replicates", "amk_timeout_s"}) context.erase(key);
  context["amk_compare"] = Json::array({conclusion});
  context["amk_compare"][0].erase("printed");
  if (interrupted()) context["amk_interrupted"] = true;
  replace_file(drafts_ / results_name, results_as_json(context, result.rows));
  // An earlier race's page and formulas must not pass for this one's, unless they are its input.
  std::vector<std::string> spared;
  for (const std::string& input : inputs_) {
    std::error_code absent;
    const std::string name = std::filesystem::canonical(input, absent).filename();
    if (std::filesystem::equivalent(input, root_ / name, absent)) spared.push_back(name);
  }
  controller_.ask({{"flags", conclusion["flags"]}, {"spared", spared}});
  return failures;
}

}  // namespace amk
