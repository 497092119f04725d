#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/support/progress.hpp>

#include <benchmark/benchmark.h>

#include <map>
#include <sstream>

namespace amk {

/// The library's CPU time is that of a process which only waits. This counter brings the worker's.
inline constexpr const char* worker_cpu_counter = "worker_cpu_s";

/// Receives Google Benchmark's runs: prints its table, and keeps its aggregates for the results.
/// The library's own file reporters will not do: they write NaN, put suffixes on names, and leave a
/// torn file after Ctrl-C.
class RunReporter final : public benchmark::BenchmarkReporter {
 public:
  enum class Table { none, medians, aggregates, everything };

  RunReporter(Table table, benchmark::ConsoleReporter::OutputOptions style, StatusLine& status);

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;

  void ignore_further_runs() { ignoring_ = true; }

  /// A case's rows of run_type "aggregate".
  std::vector<Json> aggregates(const std::string& name) const;
  /// The whole table, without colour.
  std::string table_text() const { return table_text_.str(); }

 private:
  bool shows(const Run& run) const;

  Table table_;
  bool ignoring_ = false;
  StatusLine& status_;
  benchmark::ConsoleReporter screen_;
  benchmark::ConsoleReporter transcript_{benchmark::ConsoleReporter::OO_None};
  std::ostringstream table_text_;
  std::map<std::string, std::map<std::string, int>> label_counts_;
  std::map<std::string, std::vector<Json>> aggregates_;
};

}  // namespace amk
