#include <amk/bench/race/model_summary.hpp>
#include <amk/bench/race/race_folder.hpp>
#include <amk/engine/write_formula.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/shell.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr const char* results_name = "results.json";
constexpr const char* recommendation_name = "recommendation.json";
/// What writing the formulas may take after Ctrl-C, or once the budget is spent.
constexpr double least_writing_seconds = 2;

/// Version 1.0 kept no record of its results and formulas, but the results name them.
bool is_from_first_version(const std::filesystem::path& file) {
  const std::string name = file.filename();
  if (name != results_name && !name.ends_with(best_formula_name)) return false;
  const Json results = Json::parse(contents_of(file.parent_path() / results_name), nullptr, false);
  const Json::json_pointer races("/context/amk_compare");
  if (!results.is_object() || !results.contains(races)) return false;
  if (name == results_name) return true;

  std::string first_line;
  std::getline(std::ifstream(file), first_line);
  const auto names_it = [&](const Json& race) {
    if (!race.is_object() || race.contains("models") || race.value("command", "").empty())
      return false;
    return name == race.value("model", "") + "." + std::string(best_formula_name) ||
           (name == best_formula_name && results[races].size() == 1);
  };
  return (first_line.starts_with("c encoding ") || first_line.starts_with("c no encoding")) &&
         std::ranges::any_of(results[races], names_it);
}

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

void withdraw_verdict(Json& conclusion) {
  conclusion.update(
      {{"outcome", "undecided"},
       {"verdict", "FAILED: a contender gave a wrong answer, so there is no verdict."},
       {"choice", nullptr},
       {"advice", "There is nothing to recommend."},
       {"gain", {{"ratio", nullptr}, {"low", 0}, {"high", nullptr}}}});
  for (const char* key : {"notes", "best", "table", "printed_table"})
    conclusion[key] = Json::array();
  for (Json& model : conclusion["models"]) model = Json::object();
}

Json recommendation_of(const Json& conclusion) {
  Json recommendation{{"flags", conclusion["flags"]}, {"verdict", conclusion["outcome"]}};
  for (const char* key : {"ratio", "low", "high"})
    recommendation["gain"][key] = conclusion["gain"][key];
  recommendation.update({{"measure", conclusion["measure"]},
                         {"contender", conclusion["choice"]},
                         {"advice", conclusion["advice"]},
                         {"reason", conclusion["verdict"]},
                         {"notes", conclusion["notes"]}});
  return recommendation;
}

}  // namespace

RaceFolder::RaceFolder(const std::filesystem::path& root, const Course& course,
                       std::vector<std::string> model_flags)
    : course_(course), model_flags_(std::move(model_flags)), folder_(root, is_from_first_version) {
  std::vector<std::string> names{results_name, recommendation_name};
  for (const NamedModel& model : course.models()) {
    inputs_.push_back(model.path);
    if (!course.optimizing()) names.push_back(formula_name(model));
  }
  for (const Contender& contender : course.field()) {
    if (contender.formula) inputs_.push_back(contender.formula->path());
  }
  for (const std::string& name : names) {
    folder_.require_free(name);
    if (std::filesystem::exists(folder_.path_of(name)))
      require_writable(folder_.path_of(name), inputs_);
  }
}

std::filesystem::path RaceFolder::results_file() const { return folder_.path_of(results_name); }

std::string RaceFolder::formula_name(const NamedModel& model) const {
  if (course_.models().size() == 1) return std::string(best_formula_name);
  return fitting_name(escape_name(model.name), "." + std::string(best_formula_name));
}

std::string RaceFolder::command_for(const char* verb, const Contender& contender,
                                    const NamedModel& model) const {
  if (contender.formula) return "";
  std::vector<std::string> words = contender.flags();
  words.insert(words.begin(), {"amk", verb});
  words.insert(words.end(), model_flags_.begin(), model_flags_.end());
  const Settings& settings = course_.settings();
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
  const Contender* maker = &course_.contender(conclusion["choice"]);
  for (const Json& row : conclusion["table"]) {
    if (!maker->policy.has_formula() && row["usable"]) maker = &course_.contender(row["contender"]);
  }
  if (!maker->policy.has_formula()) return;
  conclusion["formula_by"] = maker->name;
  for (std::size_t index = 0; index < course_.models().size(); ++index) {
    const NamedModel& model = course_.models()[index];
    const auto write = [&](std::FILE* file) {
      if (maker->formula) return maker->formula->write(file);
      write_formula(file, *model.stated, maker->policy, course_.settings().limits.max_literals);
    };
    Json& entry = conclusion["models"][index];
    entry["command"] = command_for("encode", *maker, model);
    try {
      folder_.add(formula_name(model), [&](std::FILE* file) { write_by(deadline, file, write); });
      entry["cnf"] = formula_name(model);
    } catch (const LimitError& error) {
      failures.push_back(fmt::format("{}: no CNF was written: {}", model.path, error.what()));
    }
  }
}

void RaceFolder::describe_race(Json& conclusion) const {
  const std::vector<NamedModel>& models = course_.models();
  const bool is_single = models.size() == 1;
  conclusion.update({{"model", is_single ? escape_name(models.front().name)
                                         : fmt::format("{} models", models.size())},
                     {"solver", escape_name(course_.settings().solvers.front().label())},
                     {"flags", Json::array()},
                     {"command", ""},
                     {"best_cases", Json::array()}});
  for (std::size_t index = 0; index < models.size(); ++index) {
    conclusion["models"][index].update(
        {{"name", escape_name(models[index].name)}, {"summary", describe(models[index])}});
    for (const Json& name : conclusion["best"]) {
      conclusion["best_cases"].push_back(course_.case_of(name, index).name());
    }
  }
  conclusion["summary"] = is_single ? conclusion["models"][0]["summary"] : Json("");
  if (is_single && conclusion["models"][0].contains("answer")) {
    conclusion["answer"] = conclusion["models"][0]["answer"];
  }
  if (conclusion["choice"].is_null()) return;
  const Contender& choice = course_.contender(conclusion["choice"]);
  const char* const verb = choice.policy.has_formula() ? "encode" : "solve";
  conclusion["flags"] = choice.flags();
  if (course_.settings().solvers.front().label() != SolverSpec().label() && !course_.optimizing()) {
    conclusion["notes"].push_back(
        "Auto probes with CaDiCaL. Where that settles a model, its time says nothing of your "
        "solver.");
  }
  conclusion["command"] =
      command_for(course_.optimizing() ? "optimize" : verb, choice, models.front());
}

std::vector<std::string> RaceFolder::publish(RaceResult& result, Clock::time_point deadline) {
  Json& conclusion = result.conclusion;
  if (result.unsound) withdraw_verdict(conclusion);
  describe_race(conclusion);
  std::vector<std::string> failures;
  if (!conclusion["choice"].is_null() && !course_.optimizing()) {
    hand_over(conclusion, std::max(deadline, seconds_from_now(least_writing_seconds)), failures);
  }

  Case any;
  any.solver = course_.settings().solvers.front();
  Json context = make_context(course_.settings(), {{any}});
  // The race chooses these as it goes.
  for (const char* key : {"amk_suite", "amk_replicates", "amk_timeout_s"}) context.erase(key);
  context["amk_compare"] = Json::array({conclusion});
  context["amk_compare"][0].erase("printed_table");
  if (interrupted()) context["amk_interrupted"] = true;
  folder_.add(results_name, results_as_json(context, result.rows));
  folder_.add(
      recommendation_name,
      recommendation_of(conclusion).dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  // An earlier race's page and formulas must not pass for this one's, unless they are its input.
  folder_.commit([&](const std::string& name) {
    return std::ranges::none_of(inputs_, [&](const std::string& input) {
      std::error_code absent;
      return name.ends_with(best_formula_name) &&
             std::filesystem::equivalent(input, folder_.path_of(name), absent);
    });
  });
  return failures;
}

}  // namespace amk
