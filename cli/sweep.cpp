#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/study/sweep.hpp>
#include <amk/cli/commands.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct SweepArguments {
  std::string folder;
  bool merge_only = false;
  Workers workers;
};

/// Those of bench_amk and bench_hidato together.
std::vector<Case> cases_of(const Settings& settings) {
  std::vector<Case> cases;
  for (const Catalogue& catalogue : catalogues()) {
    const std::vector<std::string>& files = settings.chosen(catalogue.input.name);
    if (std::ranges::count(files, "-") > 0)
      throw InputError("a sweep cannot resume from standard input: name a file");
    if (settings.is_custom && files.empty() && !catalogue.has_grid) continue;
    std::ranges::move(catalogue.cases(settings), std::back_inserter(cases));
  }
  return cases;
}

/// Suites change between versions. So a sweep that another build began keeps its replicates unless
/// they are given, and its cases are looked for in every suite.
std::vector<Case> cases_to_resume(const SweepFolder& folder, Settings& settings) {
  if (!std::filesystem::exists(folder.manifest())) return cases_of(settings);
  const Json began = folder.read_manifest();
  if (began["context"].value("amk_commit", "") == build_info.commit) return cases_of(settings);
  if (std::ranges::none_of(own_command_line(), [](const std::string& word) {
        return word.starts_with("--benchmark_repetitions");
      })) {
    settings.replicates = began["settings"]["replicates"];
  }
  std::vector<Case> cases = cases_of(settings);
  for (const Suite suite : {Suite::quick, Suite::ci, Suite::full}) {
    if (settings.is_custom || suite == settings.suite) continue;
    Settings other = settings;
    other.suite = suite;
    std::ranges::move(cases_of(other), std::back_inserter(cases));
  }
  return cases;
}

int conclude(const SweepFolder& folder) {
  const auto [missing, faulty] = folder.merge();
  fmt::print("{}\n", folder.results().string());
  if (missing > 0) {
    fmt::print(stderr, "{} measurements are missing; the sweep's command resumes it.\n", missing);
  }
  throw_if_interrupted();
  return missing > 0 || faulty ? exit_check_failed : exit_ok;
}

void measure_what_is_missing(const Sweep& sweep, const Limits& limits, const Workers& workers) {
  const StoredRows stored(sweep.folder().shards());
  fmt::print(stderr, "{} of {} measurements are done\n", sweep.done(stored), sweep.total());
  if (sweep.missing(stored).empty()) return;
  sweep.require_same_solvers();
  catch_interrupts();
  prepare_cases(sweep.cells(), limits);
  sweep.run(stored, workers);
}

int run_sweep(const SweepArguments& args, Settings settings) {
  const SweepFolder folder{args.folder};
  if (args.merge_only) {
    folder.read_manifest();
    const Descriptor lock = folder.lock();
    return conclude(folder);
  }
  if (settings.only_list) {
    print_names(select_cells(cases_of(settings), settings.filter));
    return exit_ok;
  }
  std::vector<Cell> cells = select_cells(cases_to_resume(folder, settings), settings.filter);
  if (!args.workers.task_plan.empty()) {
    const Sweep sweep(folder, settings, std::move(cells));
    sweep.require_same_solvers();
    catch_interrupts();
    sweep.run(StoredRows(folder.shards()), args.workers);
    return exit_ok;
  }
  const Descriptor lock = folder.lock();
  measure_what_is_missing(Sweep(folder, settings, std::move(cells)), settings.limits, args.workers);
  return conclude(folder);
}

}  // namespace

void add_sweep_command(Command& amk) {
  const auto args = std::make_shared<SweepArguments>();
  Command command = amk.subcommand("sweep", "Run both benchmarks in parallel, and resumably");
  command.text("-o,--output", args->folder, "The sweep's folder; results.json lands there")
      .value_name("DIR")
      .required();
  const Option slurm = args->workers.declare(command);
  command.texts("sbatch_options", args->workers.slurm.sbatch_options, "After --: passed to sbatch")
      .needs(slurm);
  command.flag("--merge", args->merge_only, "Only write results.json from what the folder holds");
  const auto parsed_settings = declare_settings(command);
  command.action([args, parsed_settings] { return run_sweep(*args, parsed_settings()); });
}

}  // namespace amk
