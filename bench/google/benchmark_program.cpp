#include <amk/bench/google/benchmark_program.hpp>
#include <amk/bench/google/cell_fixture.hpp>
#include <amk/bench/google/output_flags.hpp>
#include <amk/bench/google/run_reporter.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <deque>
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

RunReporter::Table table_for(const OutputFlags& flags, bool repetitions_given) {
  if (flags.screen_format != Format::console) return RunReporter::Table::none;
  if (flags.display_aggregates || flags.report_aggregates) return RunReporter::Table::aggregates;
  return repetitions_given ? RunReporter::Table::everything : RunReporter::Table::medians;
}

benchmark::ConsoleReporter::OutputOptions style_for(const OutputFlags& flags) {
  using Console = benchmark::ConsoleReporter;
  if (flags.color) return flags.tabular ? Console::OO_ColorTabular : Console::OO_Color;
  return flags.tabular ? Console::OO_Tabular : Console::OO_None;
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

/// One run of a benchmark program.
class BenchmarkRun {
 public:
  BenchmarkRun(Settings settings, std::vector<Cell> cells, const OutputFlags& flags,
               bool repetitions_given)
      : settings_(std::move(settings)),
        cells_(std::move(cells)),
        flags_(flags),
        context_(make_context(settings_, cells_)),
        progress_(0, count_measurements(cells_, settings_)),
        reporter_(table_for(flags, repetitions_given), style_for(flags), progress_) {
    add_users_context(context_, flags.context);
  }

  int run() {
    fmt::print(stderr, "{} measurements, {} of each case, at most {} s each; {} build\n",
               count_measurements(cells_, settings_), settings_.replicates,
               *settings_.limits.seconds, build_info.build_type);
    for (const Cell& cell : cells_) register_cell(cell);
    warm_up_solvers();
    catch_interrupts();
    prepare_cases(cells_, settings_.limits);
    try {
      benchmark::RunSpecifiedBenchmarks(&reporter_);
    } catch (const std::system_error&) {
      // A table that cannot be printed does not cost the file what has been measured.
      stopped_ = true;
      finish();
      throw;
    }
    return finish() ? exit_ok : exit_check_failed;
  }

 private:
  void register_cell(const Cell& cell) {
    CellFixture& fixture = fixtures_.emplace_back(
        cell, settings_, [this](const std::string& name) { progress_.update(started_++, name); });
    for (std::size_t contender = 0; contender < cell.size(); ++contender) {
      const auto body = [this, &fixture, contender](benchmark::State& state) {
        // Once stopped, the library's remaining calls are let through without measuring.
        try {
          if (!stopped_) return fixture.run(state, contender);
        } catch (const Interrupted&) {
          stopped_ = true;
          reporter_.ignore_further_runs();
        }
        while (state.KeepRunning()) state.SetIterationTime(0);
      };
      // With manual time the library would repeat a short case for minutes unless told not to.
      benchmark::RegisterBenchmark(cell[contender].name().c_str(), body)
          ->UseManualTime()
          ->Iterations(1)
          ->Repetitions(settings_.replicates)
          ->ReportAggregatesOnly(false)
          ->DisplayAggregatesOnly(false);
    }
  }

  std::vector<Json> gather_rows() const {
    std::vector<Json> rows;
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      for (std::size_t contender = 0; contender < cells_[cell].size(); ++contender) {
        std::ranges::move(fixtures_[cell].rows(contender), std::back_inserter(rows));
        std::ranges::move(reporter_.aggregates(cells_[cell][contender].name()),
                          std::back_inserter(rows));
      }
    }
    return rows;
  }

  /// Writes what has been measured. False if it holds a fault.
  bool finish() {
    progress_.clear();
    std::vector<Json> rows = gather_rows();
    warn_of_contention(rows);
    const bool faulty = report_faults(rows);
    if (flags_.report_aggregates && settings_.replicates > 1) {
      std::erase_if(rows, [](const Json& row) { return row["run_type"] == "iteration"; });
    }
    if (stopped_) context_["amk_interrupted"] = true;
    const auto render = [&](Format format) {
      if (format == Format::console) return reporter_.table_text();
      return format == Format::json ? results_as_json(context_, rows) : results_as_csv(rows);
    };
    if (!flags_.file.empty()) replace_file(flags_.file, render(flags_.file_format));
    if (flags_.screen_format != Format::console) fmt::print("{}", render(flags_.screen_format));
    throw_if_interrupted();
    return !faulty;
  }

  Settings settings_;
  std::vector<Cell> cells_;
  const OutputFlags& flags_;
  Json context_;
  Progress progress_;
  RunReporter reporter_;
  std::deque<CellFixture> fixtures_;
  std::size_t started_ = 0;
  bool stopped_ = false;
};

}  // namespace

int run_benchmark_program(const Catalogue& catalogue, int argc, char** argv) {
  std::vector<std::string> arguments = flags_from_environment();
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  const bool repetitions_given = std::ranges::any_of(arguments, [](const std::string& word) {
    return word.starts_with("--benchmark_repetitions");
  });
  OutputFlags flags;
  const auto declare = [&](Command& command) {
    const auto parsed_settings = declare_settings(command);
    declare_output_flags(command, flags);
    command.action([&, parsed_settings]() -> int {
      start_library(catalogue.program, flags.for_library);
      Settings settings = parsed_settings();
      refuse_foreign_flags(catalogue, settings);
      std::vector<Case> cases = catalogue.cases(settings);
      const std::vector<std::string> inputs = files_read_by(cases);
      std::vector<Cell> cells = select_cells(std::move(cases), settings.filter);
      if (settings.only_list) {
        print_names(cells);
        return exit_ok;
      }
      if (!flags.file.empty()) require_writable(flags.file, inputs);
      return BenchmarkRun(std::move(settings), std::move(cells), flags, repetitions_given).run();
    });
  };
  return run_program(catalogue.program, catalogue.summary, arguments, declare, exit_code_for);
}

}  // namespace amk
