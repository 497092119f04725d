#include <amk/bench/compare/answer_proof.hpp>
#include <amk/bench/compare/comparison_folder.hpp>
#include <amk/bench/compare/model_summary.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/lock.hpp>
#include <amk/support/shell.hpp>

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

struct CompareArguments {
  std::vector<std::string> models;
  std::string folder = "amk-compare";
  std::optional<double> budget;
  std::optional<std::string> bound;
  std::vector<std::string> solvers;
  Limits limits{.memory_bytes = default_memory};
  int replicates = 3;
  FieldRules rules;
  Workers workers;

  std::filesystem::path root() const { return folder.empty() ? "." : folder; }
  /// A race's runs are of use only until it ends. A study's are kept, for what may be added.
  std::filesystem::path store() const {
    return root() / (rules.is_study ? ".amk-study" : ".amk-race");
  }
};

void complete(CompareArguments& args) {
  FieldRules& rules = args.rules;
  if (rules.is_study && !args.limits.seconds) args.limits.seconds = study_run_seconds;
  if (!rules.is_study && !args.budget) args.budget = race_seconds;
  for (const std::string& text : args.solvers) {
    for (const std::string& name : rules.is_study ? split_list(text) : std::vector{text}) {
      if (!rules.is_study) rules.solvers.clear();
      const SolverSpec solver = solver_named(name);
      if (std::ranges::count(rules.solvers, solver.label(), &SolverSpec::label) == 0) {
        rules.solvers.push_back(solver);
      }
    }
  }
  if (rules.solvers.empty()) rules.solvers.emplace_back();
  if (rules.proves && !rules.formulas.empty()) {
    throw InputError("a --formula cannot be certified; for proofs leave it out");
  }
  if (rules.proves) require_checker();
  if ((args.workers.on_slurm || !rules.programs.empty()) &&
      std::ranges::count(args.models, "-") > 0) {
    throw InputError("Slurm's tasks and other solvers cannot read standard input: name a file");
  }
}

Comparison comparison_of(const CompareArguments& args) {
  const auto load = [&](const std::string& path) {
    Model model =
        args.rules.optimizing ? load_to_optimize(path) : load_decision_model(path, args.bound);
    if (!args.rules.programs.empty() && !model.integers.empty()) {
      throw InputError(path + ": has integers, and --program can check only Boolean solutions");
    }
    return model;
  };
  return {read_models(args.models, load), args.rules, args.limits, args.store()};
}

Json entry_of(const Contender& contender, const CompareArguments& args, const NamedModel& first) {
  Json levels = Json::object();
  for (const auto& [factor, level] : contender.levels) levels[factor] = level;
  std::string kind = contender.has_encoder_program() ? "encoder" : "policy";
  if (!contender.policy.has_formula()) kind = "native";
  if (contender.formula) kind = "formula";
  if (contender.program) kind = "program";
  const std::string& solver = contender.solver.label();
  const bool is_usual = solver == contender.policy.default_solver().label();
  const bool is_default = kind == "policy" && contender.policy.name() == Policy().name() &&
                          solver == args.rules.solvers.front().label();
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
          {"command",
           contender.program ? contender.program->command_on(shell_line({first.path})) : ""}};
}

/// The `Task` of plots/compare/task.py.
Json task_of(const CompareArguments& args, const Comparison& comparison, double seconds) {
  const Workers& workers = args.workers;
  const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
  const std::uint64_t literals = args.limits.max_literals;
  Json task{{"budget", seconds},
            {"replicates", args.rules.is_study ? args.replicates : 0},
            {"jobs", workers.on_slurm ? workers.slurm.tasks : workers.jobs},
            {"timeout", or_null(args.limits.seconds)},
            {"optimizing", args.rules.optimizing},
            {"bound", or_null(args.bound)},
            {"max_literals", literals == default_max_literals ? 0 : literals},
            {"solver", escape_name(args.rules.solvers.front().label())}};
  for (const Contender& one : comparison.field()) {
    task["contenders"].push_back(entry_of(one, args, comparison.models().front()));
  }
  for (const NamedModel& one : comparison.models()) {
    task["models"].push_back({{"name", escape_name(one.name)},
                              {"path", one.path},
                              {"summary", describe(one)},
                              {"decimals", one.stated->decimals},
                              {"traits", traits_of(one)}});
  }
  return task;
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

int run_report(const std::string& folder, const std::string& results) {
  const std::vector<std::string> words{"--output=" + folder, "--", results};
  const Descriptor unread = Descriptor::scratch_file();
  const ProcessEnd end =
      wait_for(start_program(python_command("plots.report", words), {-1, unread.number(), -1}));
  throw_if_interrupted();
  if (end.exit_code) return *end.exit_code;
  throw std::runtime_error("the report ended with " + end.describe());
}

/// The files are in place before anything is printed, which a closed pipe would end.
int close_comparison(const CompareArguments& args, ComparisonFolder& folder, Json& conclusion,
                     std::vector<Json>& rows, Clock::time_point deadline) {
  const std::vector<std::string> failures = folder.publish(conclusion, deadline);
  const bool was_stopped = interrupted();
  if (!was_stopped && !args.rules.is_study) std::filesystem::remove_all(args.store());
  std::optional<int> report_code;
  try {
    report_code = run_report(args.folder, folder.results_file());
  } catch (const Interrupted&) {
    if (was_stopped) fmt::print(stderr, "It was stopped; the same command resumes it.\n");
  }

  print_conclusion(conclusion, args.folder);
  for (const std::string& failure : failures) fmt::print(stderr, "{}\n", failure);
  warn_of_contention(rows);
  const bool faulty = report_faults(rows);
  throw_if_interrupted();
  if (report_code == exit_ok) {
    fmt::print("Report: {}\n", (std::filesystem::path(args.folder) / "index.html").string());
  }
  if (faulty) return exit_check_failed;
  if (!failures.empty() || conclusion["choice"].is_null()) return exit_limit;
  return report_code.value_or(exit_ok);
}

int run_compare(CompareArguments& args) {
  const Clock::time_point start = Clock::now();
  complete(args);
  if (!args.workers.task_plan.empty()) {
    warm_up_solvers();
    comparison_of(args).run_task(args.workers);
    return exit_ok;
  }
  if (const unsigned cores = std::thread::hardware_concurrency();
      std::cmp_greater(args.workers.jobs, cores)) {
    fmt::print(stderr, "Warning: {} jobs on {} processors will disturb each other.\n",
               args.workers.jobs, cores);
  }
  Controller controller(python_command("plots.compare", {args.root()}));
  Comparison comparison = comparison_of(args);
  ComparisonFolder folder(args.root(), args.store() / "drafts", comparison, controller);
  print_models(comparison.models());

  const double budget = args.budget.value_or(0);
  const double measuring = budget - std::min(closing_seconds, closing_share * budget);
  const auto after = [&](double seconds) {
    return args.budget ? seconds_from_now(seconds) : Clock::time_point::max();
  };
  warm_up_solvers();
  catch_interrupts();
  comparison.prepare_encoders(after(std::max(least_program_seconds, measuring)));
  const Descriptor lock = open_locked(
      args.store() / "lock", args.folder + ": another race or study is running in this folder");
  const double left = measuring - seconds_since(start);
  Json conclusion = comparison.run(controller, task_of(args, comparison, measuring), args.workers,
                                   args.budget ? std::optional(left) : std::nullopt);
  const double writing =
      args.workers.on_slurm ? budget : (budget + measuring) / 2 - seconds_since(start);
  return close_comparison(args, folder, conclusion, comparison.rows(), after(writing));
}

void add_field_options(Command& command, CompareArguments& args) {
  FieldRules& rules = args.rules;
  const Option formula =
      command
          .repeatable(
              "--formula", [&](const auto& path) { rules.formulas.push_back(path); },
              "Also race this CNF of the model")
          .value_name("FILE");
  const Option bound = add_bound_option(command, args.bound);
  const Option optimize =
      command.flag("--optimize", rules.optimizing, "Compare the times to a proved optimum")
          .excludes(formula)
          .excludes(bound);
  command
      .repeatable(
          "--program", [&](const auto& text) { rules.programs.emplace_back(text); },
          "Another solver, which reads the model's file at {}")
      .value_name("'NAME=COMMAND {}'")
      .excludes(bound);
  for (const PolicyOption& option : policy_options()) {
    const auto add = [&](const std::string& level) { rules.chosen[option.flag].push_back(level); };
    if (option.has(PolicyOption::is_switch)) {
      add_switch(command, option, add);
    } else if (option.has(PolicyOption::varies)) {
      Option list = command.list("--" + option.flag, add, option.list_help());
      if (option.has(PolicyOption::only_optimizing)) list.needs(optimize);
    }
  }
}

void add_job_options(Command& command, CompareArguments& args) {
  const Option slurm = args.workers.declare(command);
  const auto add_option = [&](const std::string& word) {
    args.workers.slurm.sbatch_options.push_back(word);
  };
  command.repeatable("--sbatch", add_option, "Passed to sbatch: --sbatch=--partition=long")
      .value_name("OPTION")
      .needs(slurm);
}

}  // namespace

void add_compare_command(Command& amk) {
  const auto args = std::make_shared<CompareArguments>();
  Command command =
      amk.subcommand("compare", "Race the encodings on your models, and recommend one");
  command
      .texts("models", args->models, "A family of models, or folders of them; - is standard input")
      .value_name("MODEL")
      .required();
  command.text("-o,--output", args->folder, "Where the report and the best CNFs go")
      .value_name("DIR");
  command.seconds("--budget", args->budget, "For all models and the report; 60 for a race");
  const Option all = command.flag("--all", args->rules.is_study,
                                  "A study: run every contender that is named on every model");
  command.integer("--replicates", args->replicates, 1, 10'000, "Of each run of a study").needs(all);
  command
      .flag("--proof", args->rules.proves,
            "Have veripb check each unsatisfiable and optimal answer")
      .needs(all);
  command
      .repeatable(
          "--solver", [args](const std::string& name) { args->solvers.push_back(name); },
          "cadical, z3, cadical+factor=1, or a DIMACS program; with --all, a list")
      .value_name("NAME");
  add_field_options(command, *args);
  add_job_options(command, *args);
  command.seconds("--timeout", args->limits.seconds,
                  "For one run; a race sets it, and a study takes 10");
  command.bytes("--memory", args->limits.memory_bytes, "For one run").shown_default("2G");
  command.integer<std::uint64_t>("--max-literals", args->limits.max_literals, 1, 1'000'000'000'000,
                                 "A larger formula is skipped");
  command.integer<std::uint64_t>("--seed", args->rules.seed, 0, std::uint64_t{1} << 52,
                                 "For the replicates and the random order");
  command.action([args] { return run_compare(*args); });
}

}  // namespace amk
