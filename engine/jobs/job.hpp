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
  void attempt(const Job& job, Context context = {});
  /// For the parent: labels a record whose worker did not live to do so.
  void explain_death(const WorkerEnd& end);
  /// For the parent: throws the job's InputError or ProgramTimeout, if it had one.
  void throw_refusal() const;
};

/// A worker under hard limits, as its parent sees it.
struct JobWorker {
  using Work = std::function<void(WorkerState&, const Send&)>;

  /// `shared` is as for Worker.
  JobWorker(const Work& work, const Limits& limits, int shared = -1);

  /// Whether it has ended, or has to be ended.
  bool is_over() const { return !process->is_working() || state->is_overdue(); }
  /// Stops it if need be, and passes on its last messages. The record is then final.
  void end(const Send& receive);
  /// Listens until it is over, and ends it. Throws Interrupted once interrupted() says so.
  void finish(const Send& receive = nullptr);

  std::shared_ptr<WorkerState> state = share_with_children<WorkerState>();
  /// None once it is ended.
  std::optional<Worker> process;
};

/// Runs a command's job, which may send messages, in such a worker. Its InputError or
/// ProgramTimeout is thrown on here.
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

  bool is_working() const { return worker_->process && worker_->process->is_working(); }
  void ask(std::string_view request, std::optional<double> seconds);
  /// Waits a moment for messages. Gives the record once the job has ended. Throws as run_job()
  /// does.
  std::optional<Record> listen(const Send& receive);

 private:
  Descriptor requests_;
  std::optional<JobWorker> worker_;
};

}  // namespace amk
