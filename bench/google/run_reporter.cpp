#include <amk/bench/google/run_reporter.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

#include <cmath>

namespace amk {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

/// `sat`, or `sat:5 timeout:2`, so that no summary hides a timeout.
std::string summarise(const std::map<std::string, int>& counts) {
  if (counts.size() == 1) return counts.begin()->first;
  std::string text;
  for (const auto& [label, count] : counts) text += fmt::format(" {}:{}", label, count);
  return text.erase(0, 1);
}

Json aggregate_row(const Run& run) {
  const bool is_time = run.aggregate_unit == benchmark::kTime;
  const auto shown = [&](double accumulated) {
    const double value =
        is_time ? accumulated / static_cast<double>(run.iterations) * 1e6 : accumulated;
    return std::isfinite(value) ? std::round(value * 1e3) / 1e3 : 0;
  };
  return {{"name", run.benchmark_name()},
          {"run_name", run.run_name.function_name},
          {"run_type", "aggregate"},
          {"aggregate_name", run.aggregate_name},
          {"aggregate_unit", is_time ? "time" : "percentage"},
          {"repetitions", run.repetitions},
          {"threads", 1},
          {"iterations", run.iterations},
          {"real_time", shown(run.real_accumulated_time)},
          {"cpu_time", shown(run.cpu_accumulated_time)},
          {"time_unit", "us"}};
}

benchmark::ConsoleReporter::OutputOptions style_for(const OutputFlags& flags) {
  using Console = benchmark::ConsoleReporter;
  if (flags.color) return flags.tabular ? Console::OO_ColorTabular : Console::OO_Color;
  return flags.tabular ? Console::OO_Tabular : Console::OO_None;
}

}  // namespace

RunReporter::RunReporter(const OutputFlags& flags, bool shows_replicates, StatusLine& status)
    : flags_(flags),
      shows_replicates_(shows_replicates),
      status_(status),
      screen_(style_for(flags)) {
  // The library's preamble speaks of its own build, which is not what is measured.
  static std::ostream nowhere(nullptr);
  screen_.SetErrorStream(&nowhere);
  transcript_.SetErrorStream(&nowhere);
  transcript_.SetOutputStream(&table_text_);
}

bool RunReporter::ReportContext(const Context& context) {
  Context narrower = context;
  narrower.name_field_width -= std::string_view("/iterations:1/repeats:1/manual_time").size();
  return screen_.ReportContext(narrower) && transcript_.ReportContext(narrower);
}

bool RunReporter::shows(const Run& run) const {
  if (flags_.screen_format != Format::console) return false;
  if (run.repetitions == 1) return true;
  if (flags_.display_aggregates || flags_.report_aggregates)
    return run.run_type == Run::RT_Aggregate;
  return shows_replicates_ || run.aggregate_name == "median";
}

void RunReporter::ReportRuns(const std::vector<Run>& runs) {
  if (is_stopped) return;
  for (Run run : runs) {
    const std::string name = run.run_name.function_name;
    run.run_name = {};
    run.run_name.function_name = name;
    const double runs_counted =
        run.aggregate_unit == benchmark::kTime ? static_cast<double>(run.iterations) : 1;
    run.cpu_accumulated_time = run.counters[worker_cpu_counter] * runs_counted;
    run.counters.erase(worker_cpu_counter);
    std::erase_if(run.counters, [](const auto& entry) { return std::isnan(entry.second.value); });
    if (run.run_type == Run::RT_Iteration) {
      ++label_counts_[name][run.report_label];
    } else {
      run.report_label = summarise(label_counts_[name]);
      aggregates[name].push_back(aggregate_row(run));
    }
    transcript_.ReportRuns({run});
    if (!shows(run)) continue;
    status_.clear();
    screen_.ReportRuns({run});
    flush_output();
  }
}

}  // namespace amk
