#include <amk/bench/study/rounds.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <unistd.h>

#include <atomic>
#include <thread>

namespace amk {
namespace {

/// Shared by the processes that measure on this machine.
struct RoundQueue {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> has_failed = false;
  InlineText<4000> error;

  /// The first error is the one that is told.
  void fail(std::string_view why) {
    if (!has_failed.exchange(true)) error.assign(why);
  }
};

[[noreturn]] void take_rounds(const Rounds& rounds, const std::vector<Json>& all,
                              RoundQueue& queue) {
  try {
    ShardWriter shard(rounds.folder / "shards");
    for (std::size_t index = 0; (index = queue.next++) < all.size();)
      rounds.measure(all[index], shard);
  } catch (const Interrupted&) {
    _exit(0);
  } catch (const std::exception& error) {
    queue.fail(error.what());
  }
  _exit(0);
}

/// In order, in up to --jobs processes. An interrupt ends it early, and so does a round's error.
void run_here(const Rounds& rounds, const std::vector<Json>& all,
              const std::function<void()>& poll) {
  const auto queue = share_with_children<RoundQueue>();
  std::vector<pid_t> running;
  while (std::ssize(running) < rounds.workers.jobs && running.size() < all.size()) {
    running.push_back(fork_dependent());
    if (running.back() == 0) take_rounds(rounds, all, *queue);
  }
  bool was_killed = false;
  while (!running.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const bool must_stop = interrupted() || queue->has_failed;
    std::erase_if(running, [&](pid_t process) {
      if (must_stop) kill(process, SIGTERM);
      if (!has_ended(process)) return false;
      was_killed |= wait_for(process).exit_code != 0;
      return true;
    });
    poll();
  }
  if (was_killed) queue->fail("a job was killed");
  if (!queue->has_failed) return;
  throw LimitError(std::string(queue->error.view()) +
                   "\nWhat was measured is kept; the same command resumes.");
}

}  // namespace

Option Workers::declare(Command& command) {
  const Option local =
      command.integer("-j,--jobs N", jobs, 1, 1024, "Runs at once on this machine");
  const Option cluster =
      command.flag("--slurm", on_slurm, "Run as Slurm job arrays").excludes(local);
  command.integer("--tasks N", slurm.tasks, 1, 1'000'000, "The size of an array").needs(cluster);
  command.text(task_flag, task_plan, "");
  return cluster;
}

void Rounds::run(const std::function<std::vector<Json>()>& missing, std::size_t done,
                 std::size_t total, const std::string& doing) const {
  std::filesystem::create_directories(folder / "shards");
  ShardReader reader(folder / "shards");
  reader.skip_all();
  Progress progress(done, total);
  Clock::time_point polled = Clock::now();
  const auto poll = [&](const std::string& detail) {
    if (seconds_since(polled) < 0.2) return;
    polled = Clock::now();
    reader.read_new([&](const std::string&) { ++done; });
    progress.update(std::min(done, total), detail);
  };
  if (workers.on_slurm) return run_job_array(folder / "slurm", workers.slurm, missing, poll);
  require_no_live_job(folder / "slurm");
  run_here(*this, missing(), [&] { poll(doing); });
}

void Rounds::run_task() const {
  warm_up_solvers();
  // Slurm ends a task with SIGTERM, which must not leave a proof's files behind.
  catch_interrupts();
  ShardWriter shard(folder / "shards");
  for (const Json& round : task_share(workers.task_plan)) measure(round, shard);
}

}  // namespace amk
