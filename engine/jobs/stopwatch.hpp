#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/support/clock.hpp>

#include <atomic>

namespace amk {

/// The observer that times the phases and keeps the time limit. It holds nothing on the heap, so a
/// worker can share it with its parent.
class Stopwatch : public Observer {
 public:
  Limits limits;
  Record record;
  /// Within the phases.
  long page_faults = 0;
  /// For a job known to be short, solvers get no time limit: Z3 would hand over to a timer thread
  /// and back, which takes longer than such a job.
  bool tells_time_left = true;

  void restart();

  void begin(Phase phase) override;
  void end() override;
  /// It makes no system call, as an optimiser changes phase for each core.
  void move_to(Phase phase) override;
  void formula(const FormulaSize& size, int inputs) override;
  void count(std::string_view name, double value, Fold fold) override;
  void bounds(std::optional<std::int64_t> cost, std::int64_t proved) override;
  std::optional<double> seconds_left() const override;

  /// Leaves `work` out of the running phase.
  template <class Work>
  void pause_for(Work work) {
    const std::optional<Phase> paused = phase_;
    if (paused) end();
    work();
    if (paused) begin(*paused);
  }

  /// For the parent: whether the worker is past its limit, or hangs between phases.
  bool is_overdue() const;
  /// For the parent of a dead worker: books the phase that was running. False if none was.
  bool cut_short();

 private:
  double seconds_used() const;

  std::optional<Phase> phase_;
  /// Since when the phase has been running, or none has.
  std::atomic<Clock::time_point> since_ = Clock::now();
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
  /// These three are from begin().
  double seconds_at_start_ = 0;
  double cpu_at_start_ = 0;
  long faults_at_start_ = 0;
};

}  // namespace amk
