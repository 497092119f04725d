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
  bool encoder_hung = false;

  /// Runs the job on a new record, and turns what it throws into a label.
  void attempt(const Job& job, Context context, const Limits& limits);
  /// For the parent: labels a record whose worker did not live to do so.
  void explain_death(const WorkerEnd& end, const Limits& limits);
  /// For the parent: throws the job's InputError or ProgramTimeout, if it had one.
  void throw_refusal() const;
};

/// Runs `work` in a worker under hard limits. Throws Interrupted on Ctrl-C, or when the time set by
/// interrupt_at() comes.
std::shared_ptr<const WorkerState> supervise(
    const std::function<void(WorkerState&, const Send&)>& work, const Limits& limits,
    const Send& receive = nullptr);

/// The same for a command's job, which may send messages. Its InputError or ProgramTimeout is
/// thrown on here.
Record run_job(const std::function<Label(const Context&, const Send&)>& job, const Limits& limits,
               const Send& receive = nullptr);

/// A worker that stays alive, and does a job for each request. After any end but an answer or a
/// time limit that the job kept by itself, it is gone.
class LiveWorker {
 public:
  /// Its messages must not be empty.
  using Serve = std::function<Label(std::string_view request, const Context&, const Send&)>;

  /// The time limit comes with each request.
  LiveWorker(const Serve& serve, const Limits& limits);

  bool is_working() const { return worker_ && worker_->is_working(); }
  void ask(std::string_view request, std::optional<double> seconds);
  /// Waits a moment for messages. Gives the record once the job has ended. Throws as run_job()
  /// does.
  std::optional<Record> listen(const Send& receive);

 private:
  Limits limits_;
  std::shared_ptr<WorkerState> state_ = share_with_children<WorkerState>();
  Descriptor requests_;
  std::optional<Worker> worker_;
};

/// For run_program(), which knows only the errors of plumbing.
int exit_code_for(const std::exception& error);

}  // namespace amk
