#include <amk/bench/measure/measure.hpp>
#include <amk/bench/measure/replicate.hpp>

#include <malloc.h>

#include <algorithm>

namespace amk {
namespace {

/// A job is repeated until this much time has passed, which resolves cases of a few microseconds.
constexpr double repeat_seconds = 0.004;
constexpr double cold_start_seconds = 0.01;
/// Generous, as in a virtual machine.
constexpr double page_fault_seconds = 2e-6;
constexpr double cold_share = 0.04;
constexpr std::size_t max_runs = 101;

/// Whether a new process's page faults and cold caches are a noticeable part of the first run. If
/// only short runs were repeated warm, a contender just under that line would gain on one over it.
bool ran_cold(const Stopwatch& first) {
  return first.record.total_seconds() < cold_start_seconds ||
         static_cast<double>(first.page_faults) * page_fault_seconds >
             cold_share * first.record.cpu_seconds;
}

/// Replaces the first run by the median of warm ones.
void repeat(WorkerState& state, const std::function<void()>& run) {
  Record& record = state.record;
  const Record first = record;
  state.tells_time_left = false;
  const auto start = Clock::now();
  std::vector<Record> runs;
  while (is_finished(record.label)) {
    const std::size_t least_runs = record.cpu_seconds < repeat_seconds / 4 ? 3 : 1;
    if (runs.size() == max_runs ||
        (runs.size() >= least_runs && seconds_since(start) >= repeat_seconds)) {
      const auto median = runs.begin() + static_cast<std::ptrdiff_t>((runs.size() - 1) / 2);
      std::ranges::nth_element(runs, median, {}, &Record::total_seconds);
      record = *median;
      record.set("runs", static_cast<double>(runs.size()));
      break;
    }
    run();
    runs.push_back(record);
  }
  // The heap that the first run left behind is not the job's doing.
  if (record.label == Label::memout) record = first;
  record.set("peak_rss_bytes", *first.get("peak_rss_bytes"));
}

/// Whatever took longer than the limit is a timeout at the limit, so that all contenders are cut
/// off at the same point, however late each one stopped.
Record censored(Record record, const Limits& limits) {
  const bool late =
      limits.seconds && record.total_seconds() > *limits.seconds && !is_fault(record.label);
  if (late || record.label == Label::too_large) {
    double left = record.label == Label::too_large ? 0 : *limits.seconds;
    if (is_finished(record.label)) record.label = Label::timeout;
    for (const Phase phase : phases) {
      left -= record.seconds(phase) = std::min(left, record.seconds(phase));
    }
  }
  record.cpu_seconds = std::min(record.cpu_seconds, record.total_seconds());
  return record;
}

}  // namespace

Record measure(const Job& job, const Limits& limits, std::uint64_t seed) {
  const auto work = [&](WorkerState& state, const Send&) {
    // Memory that went back to the system after each run would make every run a cold one.
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
    mallopt(M_MMAP_THRESHOLD, 1 << 25);
    const auto run = [&] { state.attempt(job, replicate_context(seed, state)); };
    run();
    if (ran_cold(state)) repeat(state, run);
  };
  JobWorker worker(work, limits);
  worker.finish();
  return censored(worker.state->record, limits);
}

}  // namespace amk
