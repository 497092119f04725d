#pragma once

// Jobs run in a worker process, so that a hang, an abort or a full memory costs one job.

#include <amk/engine/jobs/stopwatch.hpp>
#include <amk/support/worker.hpp>

namespace amk {

/// Puts a question to the engine, and says how it ended.
using Job = std::function<Label(const Context&)>;

/// A worker's stopwatch, and what its parent needs to tell how it ended.
struct WorkerState : Stopwatch {
  std::uint64_t resident_at_start = 0;
  bool refused_input = false;

  /// Runs the job on a new record, and turns what it throws into a label.
  void attempt(const Job& job, Context context, const Limits& limits);
};

/// Runs `work` in a worker under hard limits. Throws Interrupted on Ctrl-C, or when the time set by
/// interrupt_at() comes.
std::shared_ptr<const WorkerState> supervise(
    const std::function<void(WorkerState&, const Send&)>& work, const Limits& limits,
    const Send& receive = nullptr);

/// The same for a command's job, which may send messages. Its InputError is thrown on here.
Record run_job(const std::function<Label(const Context&, const Send&)>& job, const Limits& limits,
               const Send& receive = nullptr);

/// For run_program(), which knows only the errors of plumbing.
int exit_code_for(const std::exception& error);

}  // namespace amk
