#include <amk/bench/race/race_folder.hpp>
#include <amk/bench/race/user_programs.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/compare_text.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

#include <thread>

namespace amk {
namespace {

/// Kept back from the budget for the report.
constexpr double closing_seconds = 5;
constexpr double closing_share = 0.4;
/// However short the budget, a user's program gets the time to start a few times.
constexpr double least_program_seconds = 5;

struct CompareArguments {
  std::vector<std::string> models;
  std::string folder = "amk-compare";
  double budget = 60;
  std::optional<std::string> bound;
  Limits limits{.memory_bytes = default_memory};
  FieldRules rules;
  int jobs = 1;
  bool on_slurm = false;
  SlurmRequest slurm;
  std::string task_plan;
};

RaceStudy study_of(const CompareArguments& args) {
  const auto load = [&](const std::string& path) {
    if (!args.rules.optimizing) return load_decision_model(path, args.bound);
    Model model = load_with_objective(path);
    if (!model.objective) throw InputError(path + ": has no objective; leave out --optimize");
    return model;
  };
  return {read_models(args.models, load), args.rules, args.limits};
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

RacePlan plan_of(const CompareArguments& args, Clock::time_point start) {
  RacePlan plan;
  plan.closing_seconds = std::min(closing_seconds, closing_share * args.budget);
  plan.seconds = args.budget - plan.closing_seconds - seconds_since(start);
  plan.jobs = args.jobs;
  if (args.on_slurm) {
    plan.slurm = args.slurm;
    plan.slurm->command = own_command_line();
  }
  return plan;
}

/// The files are in place before anything is printed, which a closed pipe would end.
int close_race(const CompareArguments& args, RaceFolder& folder, RaceResult& result,
               const Journal& journal, const RacePlan& plan) {
  const std::vector<std::string> failures =
      folder.publish(result, seconds_from_now(result.left + plan.closing_seconds / 2));
  const bool was_stopped = interrupted();
  if (!was_stopped) journal.discard();
  std::optional<int> report_code;
  try {
    report_code = run_report(args.folder, folder.results_file());
  } catch (const Interrupted&) {
    if (was_stopped) fmt::print(stderr, "The race was stopped; the same command resumes it.\n");
  }

  print_conclusion(result.conclusion, args.folder);
  for (const std::string& failure : failures) fmt::print(stderr, "{}\n", failure);
  warn_of_contention(result.rows);
  const bool faulty = report_faults(result.rows);
  throw_if_interrupted();
  if (report_code == exit_ok) {
    fmt::print("Report: {}\n", (std::filesystem::path(args.folder) / "index.html").string());
  }
  if (faulty) return exit_check_failed;
  if (!failures.empty() || result.conclusion["choice"].is_null()) return exit_limit;
  return report_code.value_or(exit_ok);
}

int run_compare(const CompareArguments& args) {
  const Clock::time_point start = Clock::now();
  if (!args.task_plan.empty()) {
    warm_up_solvers();
    run_race_task(study_of(args), args.task_plan);
    return exit_ok;
  }
  if (args.on_slurm && std::ranges::count(args.models, "-") > 0) {
    throw InputError("Slurm's tasks cannot read standard input: name a file");
  }
  if (const unsigned cores = std::thread::hardware_concurrency();
      std::cmp_greater(args.jobs, cores)) {
    fmt::print(stderr, "Warning: {} jobs on {} processors will disturb each other.\n", args.jobs,
               cores);
  }
  Controller controller(python_command("plots.race", {args.folder}));
  const RaceStudy study = study_of(args);
  std::vector<std::string> model_flags;
  if (args.bound) model_flags = {"--bound=" + *args.bound};
  RaceFolder folder(args.folder, study, controller, model_flags);
  print_models(study.models());

  warm_up_solvers();
  catch_interrupts();
  prepare_user_programs(
      study, seconds_from_now(std::max(least_program_seconds, plan_of(args, start).seconds)));
  const RacePlan plan = plan_of(args, start);
  Journal journal(args.folder, fmt::format("{} {} {} {}", study.fingerprint(), args.budget,
                                           args.jobs, args.on_slurm ? args.slurm.tasks : 0));
  RaceResult result = run_race(study, controller, journal, plan);
  return close_race(args, folder, result, journal, plan);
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
  const Option optimize = command.flag("--optimize", rules.optimizing, "Race to the proved optimum")
                              .excludes(formula)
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
  const Option jobs =
      command.integer("-j,--jobs", args.jobs, 1, 1024, "Runs at once on this machine");
  const Option slurm =
      command.flag("--slurm", args.on_slurm, "Run as Slurm job arrays").excludes(jobs);
  command.integer("--tasks", args.slurm.tasks, 1, 1000, "Runs at once on Slurm").needs(slurm);
  const auto add_option = [&](const std::string& word) {
    args.slurm.sbatch_options.push_back(word);
  };
  command.repeatable("--sbatch", add_option, "Passed to sbatch: --sbatch=--partition=long")
      .value_name("OPTION")
      .needs(slurm);
  command.text(task_flag, args.task_plan, "Used by the arrays' tasks").hidden();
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
  command.seconds("--budget", args->budget, "For all models and the report").shown_default("60");
  command.value("--solver", "NAME", args->rules.solver, solver_named,
                "cadical, z3, cadical+factor=1, or a DIMACS program");
  add_field_options(command, *args);
  add_job_options(command, *args);
  command.seconds("--timeout", args->limits.seconds, "For one run; by default the race sets it");
  command.bytes("--memory", args->limits.memory_bytes, "For one run").shown_default("2G");
  command.integer<std::uint64_t>("--max-literals", args->limits.max_literals, 1, 1'000'000'000'000,
                                 "A larger formula is skipped");
  command.integer<std::uint64_t>("--seed", args->rules.seed, 0, std::uint64_t{1} << 52,
                                 "For the replicates and the random order");
  command.action([args] { return run_compare(*args); });
}

}  // namespace amk
