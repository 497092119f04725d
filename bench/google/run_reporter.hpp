#pragma once

#include <amk/bench/google/output_flags.hpp>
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
  /// The table shows each case's median, unless the flags or `shows_replicates` say otherwise.
  RunReporter(const OutputFlags& flags, bool shows_replicates, StatusLine& status);

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;

  /// The whole table, without colour.
  std::string table_text() const { return table_text_.str(); }

  /// Further runs are then ignored.
  bool is_stopped = false;
  /// The rows of run_type "aggregate", by case.
  std::map<std::string, std::vector<Json>> aggregates;

 private:
  bool shows(const Run& run) const;

  const OutputFlags& flags_;
  bool shows_replicates_;
  StatusLine& status_;
  benchmark::ConsoleReporter screen_;
  benchmark::ConsoleReporter transcript_{benchmark::ConsoleReporter::OO_None};
  std::ostringstream table_text_;
  std::map<std::string, std::map<std::string, int>> label_counts_;
};

}  // namespace amk
