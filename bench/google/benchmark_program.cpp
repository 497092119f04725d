#include <amk/bench/google/benchmark_program.hpp>
#include <amk/bench/google/run_reporter.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <ranges>
#include <set>

namespace amk {
namespace {

void start_library(const std::string& name, std::vector<std::string> words) {
  words.insert(words.begin(), {name, "--benchmark_time_unit=us"});
  // These also outweigh the library's environment variables. A warm-up would use up replicates.
  words.insert(words.end(), {"--benchmark_min_warmup_time=0", "--benchmark_filter=.",
                             "--benchmark_repetitions=1", "--benchmark_out=",
                             "--benchmark_list_tests=false", "--benchmark_perf_counters="});
  // The library keeps the pointer to the program's name.
  static std::vector<std::string> kept = std::move(words);
  std::vector<char*> arguments(kept.size());
  std::ranges::transform(kept, arguments.begin(), [](std::string& word) { return word.data(); });
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), [] {
    std::fputs("a --benchmark_ flag has a bad value\n", stderr);
    _exit(exit_bad_input);
  });
  if (count > 1) throw InputError(fmt::format("unknown argument '{}'; see --help", arguments[1]));
}

void refuse_foreign_flags(const Catalogue& own, const Settings& settings) {
  for (const Catalogue& other : catalogues()) {
    if (other.program == own.program) continue;
    const auto refuse_if = [&](bool given, const std::string& flag) {
      if (given) throw InputError(fmt::format("--amk_{} is for {}", flag, other.program));
    };
    refuse_if(other.has_grid && !settings.n.empty(), "n");
    refuse_if(other.has_grid && !settings.k.empty(), "k");
    refuse_if(settings.choices.contains(other.input.name), other.input.name);
    for (const CaseFlag& factor : other.factors)
      refuse_if(settings.choices.contains(factor.name), factor.name);
  }
}

std::vector<std::string> files_read_by(const std::vector<Case>& cases) {
  std::set<std::string> files;
  for (const Case& subject : cases) {
    files.insert({subject.file, subject.solver ? subject.solver->program() : ""});
  }
  return {files.begin(), files.end()};
}

/// The Google Benchmark fixture of all cases. The library asks for all repetitions of one case in a
/// row, which would let a machine's drift pass for a difference. So the first request for a
/// replicate measures it for the whole cell, and the others' turns are served from that.
class Fixture {
 public:
  Fixture(const Settings& settings, const std::vector<Cell>& cells, const OutputFlags& flags)
      : settings_(settings), cells_(cells), flags_(flags) {
    add_users_context(context_, flags.context);
  }

  int run() {
    fmt::print(stderr, "{} measurements, {} of each case, at most {} s each; {} build\n",
               count_measurements(cells_, settings_), settings_.replicates,
               *settings_.limits.seconds, build_info.build_type);
    for (const Cell& cell : cells_) {
      for (const Case& subject : cell) register_case(cell, subject);
    }
    warm_up_solvers();
    catch_interrupts();
    prepare_cases(cells_, settings_.limits);
    try {
      benchmark::RunSpecifiedBenchmarks(&reporter_);
    } catch (const std::system_error&) {
      // A table that cannot be printed does not cost the file what has been measured.
      reporter_.is_stopped = true;
      finish();
      throw;
    }
    return finish();
  }

 private:
  void register_case(const Cell& cell, const Case& subject) {
    const auto body = [this, &cell, &subject, replicate = 0](benchmark::State& state) mutable {
      // Once stopped, the library's remaining calls are let through without measuring.
      try {
        if (!reporter_.is_stopped) return serve(state, measurement(cell, subject, replicate++));
      } catch (const Interrupted&) {
        reporter_.is_stopped = true;
      }
      while (state.KeepRunning()) state.SetIterationTime(0);
    };
    // With manual time the library would repeat a short case for minutes unless told not to.
    benchmark::RegisterBenchmark(subject.name().c_str(), body)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(settings_.replicates)
        ->ReportAggregatesOnly(false)
        ->DisplayAggregatesOnly(false);
  }

  const Record& measurement(const Cell& cell, const Case& subject, int replicate) {
    if (replicate == std::ssize(measured_[&subject])) {
      const std::uint64_t seed = settings_.seed_of(replicate);
      for (const Case* next : running_order(cell, seed)) {
        progress_.update(started_++, next->name());
        measured_[next].push_back(measure_case(*next, settings_.limits, seed));
      }
    }
    return measured_[&subject][static_cast<std::size_t>(replicate)];
  }

  static void serve(benchmark::State& state, const Record& record) {
    while (state.KeepRunning()) state.SetIterationTime(record.total_seconds());
    // SkipWithError would drop the counters and the time of a timeout.
    state.SetLabel(std::string(to_string(record.label)));
    state.counters[worker_cpu_counter] = record.cpu_seconds;
    for (const char* counter : {"clauses", "conflicts"}) {
      if (const auto value = record.get(counter)) state.counters[counter] = *value;
    }
  }

  /// Writes what has been measured, and returns the exit code.
  int finish() {
    progress_.clear();
    std::vector<Json> rows;
    for (const Case& subject : std::views::join(cells_)) {
      for (int replicate = 0; const Record& record : measured_[&subject])
        rows.push_back(make_row(subject, record, settings_, replicate++));
      std::ranges::move(reporter_.aggregates[subject.name()], std::back_inserter(rows));
    }
    const bool faulty = report_faults(rows);
    if (flags_.report_aggregates && settings_.replicates > 1) {
      std::erase_if(rows, [](const Json& row) { return row["run_type"] == "iteration"; });
    }
    if (reporter_.is_stopped) context_["amk_interrupted"] = true;
    const auto render = [&](Format format) {
      if (format == Format::console) return reporter_.table_text();
      return format == Format::json ? results_as_json(context_, rows) : results_as_csv(rows);
    };
    if (!flags_.file.empty()) replace_file(flags_.file, render(flags_.file_format));
    if (flags_.screen_format != Format::console) fmt::print("{}", render(flags_.screen_format));
    throw_if_interrupted();
    return faulty ? exit_check_failed : exit_ok;
  }

  const Settings& settings_;
  const std::vector<Cell>& cells_;
  const OutputFlags& flags_;
  Json context_ = make_context(settings_, cells_);
  Progress progress_{0, count_measurements(cells_, settings_)};
  RunReporter reporter_{flags_, settings_.replicates_given, progress_};
  /// By replicate.
  std::map<const Case*, std::vector<Record>> measured_;
  std::size_t started_ = 0;
};

int run_benchmarks(const Catalogue& catalogue, Command& command) {
  Settings settings;
  OutputFlags flags;
  settings.declare(command);
  flags.declare(command);
  start_library(catalogue.program, command.parse_known("Google Benchmark's other flags work too."));
  settings.complete();
  refuse_foreign_flags(catalogue, settings);
  std::vector<Case> cases = catalogue.cases(settings);
  const std::vector<std::string> inputs = files_read_by(cases);
  const std::vector<Cell> cells = select_cells(std::move(cases), settings.filter);
  if (settings.only_list) {
    print_names(cells);
    return exit_ok;
  }
  if (!flags.file.empty()) require_writable(flags.file, inputs);
  return Fixture(settings, cells, flags).run();
}

}  // namespace

int run_benchmark_program(const Catalogue& catalogue, int argc, char** argv) {
  std::vector<std::string> arguments = flags_from_environment();
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  return run_program(
      {catalogue.program, catalogue.summary, std::bind_front(run_benchmarks, catalogue)},
      arguments);
}

}  // namespace amk
