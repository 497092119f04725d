#include <amk/bench/cases/catalogue.hpp>
#include <amk/bench/study/rounds.hpp>
#include <amk/bench/study/sweep_folder.hpp>
#include <amk/cli/commands.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/lock.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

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
  if (!settings.replicates_given) settings.replicates = began["settings"]["replicates"];
  std::vector<Case> cases = cases_of(settings);
  for (const Suite suite : {Suite::quick, Suite::ci, Suite::full}) {
    if (settings.is_custom || suite == settings.suite) continue;
    Settings other = settings;
    other.suite = suite;
    std::ranges::move(cases_of(other), std::back_inserter(cases));
  }
  return cases;
}

struct Remainder {
  std::size_t runs_done = 0;
  /// Each is a cell and a replicate. Cells alternate, so that the pace so far predicts the rest.
  std::vector<Json> rounds;
};

Remainder remainder_of(StoredRounds& stored, const std::vector<Cell>& cells, int replicates) {
  Remainder left;
  for (int replicate = 0; replicate < replicates; ++replicate) {
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::size_t done = stored[{cells[cell].front().cell(), replicate}].counted().size();
      left.runs_done += done;
      if (done < cells[cell].size()) left.rounds.push_back({cell, replicate});
    }
  }
  return left;
}

/// Measures what is missing, or in a task its share of that. Returns early on Ctrl-C.
void measure_sweep(const SweepFolder& folder, const Settings& settings, std::vector<Cell> cells,
                   const Workers& workers) {
  std::filesystem::exists(folder.manifest()) ? folder.resume(settings, cells)
                                             : folder.start(settings, cells);
  StoredRounds stored = folder.read_shards();
  const auto measure = [&](const Json& round, ShardWriter& shard) {
    const int replicate = round.at(1);
    const std::uint64_t seed = settings.seed_of(replicate);
    for (const Case* subject : running_order(cells.at(round.at(0)), seed)) {
      if (stored[{subject->cell(), replicate}].has_own(*subject)) continue;
      subject->prepare(settings.limits);
      const Record record = measure_case(*subject, settings.limits, seed);
      shard.append(make_row(*subject, record, settings, replicate));
    }
  };
  const Rounds rounds{workers, folder.root, measure};
  if (workers.is_task()) {
    folder.require_same_solvers(settings, cells);
    return rounds.run_task();
  }
  const Remainder left = remainder_of(stored, cells, settings.replicates);
  const std::size_t total = count_measurements(cells, settings);
  fmt::print(stderr, "{} of {} measurements are done\n", left.runs_done, total);
  if (left.rounds.empty()) return;
  folder.require_same_solvers(settings, cells);
  catch_interrupts();
  prepare_cases(cells, settings.limits);
  warm_up_solvers();
  const auto missing = [&] {
    stored = folder.read_shards();
    return remainder_of(stored, cells, settings.replicates).rounds;
  };
  rounds.run(missing, left.runs_done, total);
}

}  // namespace

int sweep_command(Command& command) {
  SweepFolder folder;
  Workers workers;
  bool merge_only = false;
  Settings settings;
  command
      .value("-o,--output DIR", folder.root, std::identity(),
             "The sweep's folder; results.json lands there")
      .required();
  const Option slurm = workers.declare(command);
  command.texts("sbatch_options", workers.slurm.sbatch_options, "After --: passed to sbatch")
      .needs(slurm);
  command.flag("--merge", merge_only, "Only write results.json from what the folder holds");
  settings.declare(command);
  command.parse();
  settings.complete();

  const auto lock_folder = [&] {
    return open_locked(folder.root / "lock",
                       folder.root.string() + ": another sweep is running in this folder");
  };
  if (merge_only) {
    folder.read_manifest();
    const Descriptor lock = lock_folder();
    return folder.merge();
  }
  if (settings.only_list) {
    print_names(select_cells(cases_of(settings), settings.filter));
    return exit_ok;
  }
  std::vector<Cell> cells = select_cells(cases_to_resume(folder, settings), settings.filter);
  const Descriptor lock = workers.is_task() ? Descriptor() : lock_folder();
  measure_sweep(folder, settings, std::move(cells), workers);
  return workers.is_task() ? exit_ok : folder.merge();
}

}  // namespace amk
