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

}  // namespace

RunReporter::RunReporter(Table table, benchmark::ConsoleReporter::OutputOptions style,
                         StatusLine& status)
    : table_(table), status_(status), screen_(style) {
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
  if (table_ == Table::none) return false;
  if (table_ == Table::everything || run.repetitions == 1) return true;
  return table_ == Table::medians ? run.aggregate_name == "median"
                                  : run.run_type == Run::RT_Aggregate;
}

void RunReporter::ReportRuns(const std::vector<Run>& runs) {
  if (ignoring_) return;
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
      aggregates_[name].push_back(aggregate_row(run));
    }
    transcript_.ReportRuns({run});
    if (!shows(run)) continue;
    status_.clear();
    screen_.ReportRuns({run});
    flush_output();
  }
}

std::vector<Json> RunReporter::aggregates(const std::string& name) const {
  const auto found = aggregates_.find(name);
  return found == aggregates_.end() ? std::vector<Json>() : found->second;
}

}  // namespace amk
