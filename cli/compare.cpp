#include <amk/bench/compare/answer_proof.hpp>
#include <amk/bench/compare/comparison_folder.hpp>
#include <amk/bench/compare/runs.hpp>
#include <amk/bench/compare/task.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/lock.hpp>

#include <fmt/format.h>

#include <thread>

namespace amk {
namespace {

/// Kept back from the budget for the report.
constexpr double closing_seconds = 5;
constexpr double closing_share = 0.4;
/// However short the budget, a user's program gets the time to start a few times.
constexpr double least_program_seconds = 5;
constexpr double race_seconds = 60;
constexpr double study_run_seconds = 10;
constexpr std::size_t models_shown = 6;

void add_field_options(Command& command, CompareSettings& settings) {
  const Option formula =
      command.texts("--formula FILE", settings.formulas, "Also race this CNF of the model");
  const Option bound = add_bound_option(command, settings.bound);
  const Option optimize =
      command.flag("--optimize", settings.optimizing, "Compare the times to a proved optimum")
          .excludes(formula)
          .excludes(bound);
  const auto add_program = [&](const std::string& text) { settings.programs.emplace_back(text); };
  command
      .repeatable("--program 'NAME=COMMAND {}'", add_program,
                  "Another solver, which reads the model's file at {}")
      .excludes(bound);
  for (const PolicyOption& option : policy_options()) {
    const auto add = [&](const auto& level) { settings.choices[option.flag].push_back(level); };
    if (option.has(PolicyOption::is_switch)) {
      command.toggle(option.flag, add, option.help);
    } else if (option.has(PolicyOption::varies)) {
      Option list = command.list("--" + option.flag + " LIST", add, option.list_help());
      if (option.has(PolicyOption::only_optimizing)) list.needs(optimize);
    }
  }
}

/// A race takes the last one that is named, and a study each.
std::vector<SolverSpec> solvers_named(const std::vector<std::string>& texts, bool is_study) {
  std::vector<SolverSpec> solvers;
  for (const std::string& text : texts) {
    for (const std::string& name : is_study ? split_list(text) : std::vector{text}) {
      if (!is_study) solvers.clear();
      const SolverSpec solver(name);
      if (std::ranges::count(solvers, solver.label(), &SolverSpec::label) == 0)
        solvers.push_back(solver);
    }
  }
  if (solvers.empty()) solvers.emplace_back();
  return solvers;
}

CompareSettings parse_comparison(Command& command) {
  CompareSettings settings;
  std::vector<std::string> solvers;
  settings.replicates = 3;
  command
      .texts("models MODEL", settings.paths,
             "A family of models, or folders of them; - is standard input")
      .required();
  command.text("-o,--output DIR", settings.folder, "Where the report and the best CNFs go");
  command.value("--budget SECONDS", settings.budget, parse_seconds,
                "For all models and the report; 60 for a race");
  const Option all = command.flag("--all", settings.is_study,
                                  "A study: run every contender that is named on every model");
  command.integer("--replicates N", settings.replicates, 1, 10'000, "Of each run of a study")
      .needs(all);
  command
      .flag("--proof", settings.proves, "Have veripb check each unsatisfiable and optimal answer")
      .needs(all);
  command.texts("--solver NAME", solvers,
                "cadical, z3, cadical+factor=1, or a DIMACS program; with --all, a list");
  add_field_options(command, settings);
  const Option slurm = settings.workers.declare(command);
  command
      .texts("--sbatch OPTION", settings.workers.slurm.sbatch_options,
             "Passed to sbatch: --sbatch=--partition=long")
      .needs(slurm);
  add_limit_options(command, settings.limits);
  command.integer("--seed N", settings.seed, 0, max_seed,
                  "For the replicates and the random order");
  command.parse(
      "The limits are for one run. Without --timeout, a race sets it and a study takes 10.");

  if (settings.is_study && !settings.limits.seconds) settings.limits.seconds = study_run_seconds;
  if (!settings.is_study && !settings.budget) settings.budget = race_seconds;
  settings.solvers = solvers_named(solvers, settings.is_study);
  if (settings.proves && !settings.formulas.empty())
    throw InputError("a --formula cannot be certified; for proofs leave it out");
  if (settings.proves) require_checker();
  if ((settings.workers.on_slurm || !settings.programs.empty()) &&
      std::ranges::count(settings.paths, "-") > 0) {
    throw InputError("Slurm's tasks and other solvers cannot read standard input: name a file");
  }
  return settings;
}

void print_models(const std::vector<NamedModel>& models) {
  for (std::size_t index = 0; index < std::min(models.size(), models_shown); ++index) {
    fmt::print("{}: {}\n", shown(models[index].name), describe(models[index]));
  }
  if (models.size() > models_shown) fmt::print("and {} more\n", models.size() - models_shown);
  flush_output();
}

void print_conclusion(const Json& conclusion, const std::filesystem::path& folder) {
  fmt::print("{}", conclusion.value("printed", ""));
  const Json& models = conclusion["models"];
  const auto written = std::ranges::count_if(models, [](auto& one) { return one.contains("cnf"); });
  const Json& first = models.front();
  if (first.contains("cnf")) {
    fmt::print("CNF by {}: {}{}\n", conclusion.value("formula_by", ""),
               (folder / first.value("cnf", "")).string(),
               written > 1 ? fmt::format(" and {} more", written - 1) : "");
  }
  const std::string made_by = first.value("command", "");
  if (!made_by.empty()) fmt::print("Made by: {}\n", made_by);
  const std::string command = conclusion["command"];
  if (command != made_by && !command.empty()) fmt::print("Run: {}\n", command);
}

int run_report(const CompareSettings& settings) {
  const std::vector<std::string> words{"--output=" + settings.folder, "--",
                                       settings.root() / "results.json"};
  const Descriptor unread = Descriptor::scratch_file();
  const ProcessEnd end =
      wait_for(start_program(python_command("plots.report", words), {-1, unread.number(), -1}));
  throw_if_interrupted();
  if (end.exit_code) return *end.exit_code;
  throw std::runtime_error("the report ended with " + end.describe());
}

/// The files are in place before anything is printed, which a closed pipe would end.
int close_comparison(const CompareSettings& settings, const Json& conclusion,
                     std::vector<Json>& rows, const std::vector<std::string>& failures) {
  const bool was_stopped = interrupted();
  if (!was_stopped && !settings.is_study) std::filesystem::remove_all(settings.store());
  std::optional<int> report_code;
  try {
    report_code = run_report(settings);
  } catch (const Interrupted&) {
    if (was_stopped) fmt::print(stderr, "It was stopped; the same command resumes it.\n");
  }

  print_conclusion(conclusion, settings.folder);
  for (const std::string& failure : failures) fmt::print(stderr, "{}\n", failure);
  const bool faulty = report_faults(rows);
  throw_if_interrupted();
  if (report_code == exit_ok)
    fmt::print("Report: {}\n", (std::filesystem::path(settings.folder) / "index.html").string());
  if (faulty) return exit_check_failed;
  if (!failures.empty() || conclusion.value("choice", Json()).is_null()) return exit_limit;
  return report_code.value_or(exit_ok);
}

}  // namespace

int compare_command(Command& command) {
  const Clock::time_point start = Clock::now();
  const CompareSettings settings = parse_comparison(command);
  const Workers& workers = settings.workers;
  if (workers.is_task()) {
    rounds_of(Comparison(settings)).run_task();
    return exit_ok;
  }
  if (const unsigned cores = std::thread::hardware_concurrency();
      std::cmp_greater(workers.jobs, cores))
    fmt::print(stderr, "Warning: {} jobs on {} processors will disturb each other.\n", workers.jobs,
               cores);
  Controller controller(python_command("plots.compare", {settings.root()}));
  const Comparison comparison(settings);
  require_room(comparison, controller);
  print_models(comparison.models);

  const double budget = settings.budget.value_or(0);
  const double measuring = budget - std::min(closing_seconds, closing_share * budget);
  constexpr auto never = Clock::time_point::max();
  const auto after = [&](double seconds) {
    return settings.budget ? seconds_from_now(seconds) : never;
  };
  warm_up_solvers();
  catch_interrupts();
  comparison.prepare_encoders(after(std::max(least_program_seconds, measuring)));
  const Descriptor lock =
      open_locked(settings.store() / "lock",
                  settings.folder + ": another race or study is running in this folder");
  // The controller plans by what the runs took, which leaves out Slurm's queue. So does the budget.
  const auto deadline = workers.on_slurm ? never : after(measuring - seconds_since(start));
  std::vector<Json> rows;
  Json conclusion =
      run_comparison(comparison, controller, task_of(comparison, measuring), deadline, rows);
  const double writing =
      workers.on_slurm ? budget : (budget + measuring) / 2 - seconds_since(start);
  const auto failures = publish(comparison, controller, rows, conclusion, after(writing));
  return close_comparison(settings, conclusion, rows, failures);
}

}  // namespace amk
