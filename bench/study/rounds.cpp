#include <amk/bench/study/rounds.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/parallel.hpp>

#include <fmt/format.h>

namespace amk {

Option Workers::declare(Command& command) {
  const Option local = command.integer("-j,--jobs", jobs, 1, 1024, "Runs at once on this machine");
  const Option cluster =
      command.flag("--slurm", on_slurm, "Run as Slurm job arrays").excludes(local);
  command.integer("--tasks", slurm.tasks, 1, 1'000'000, "The size of an array").needs(cluster);
  command.text(task_flag, task_plan, "Used by an array's tasks").hidden();
  slurm.command = own_command_line();
  return cluster;
}

void Rounds::run(const Workers& workers, const std::function<std::vector<Json>()>& missing,
                 const std::function<void(std::size_t, const std::string&)>& show) const {
  std::filesystem::create_directories(folder / "shards");
  ShardReader reader(folder / "shards");
  reader.skip_all();
  std::size_t rows = 0;
  Clock::time_point polled = Clock::now();
  const auto poll = [&](const std::string& detail) {
    if (seconds_since(polled) < 0.2) return;
    polled = Clock::now();
    reader.read_new([&](const std::string&) { ++rows; });
    show(rows, detail);
  };
  if (workers.on_slurm) return run_job_array(folder / "slurm", workers.slurm, missing, poll);
  if (const auto job = live_slurm_job(folder / "slurm")) {
    throw InputError(fmt::format("{}: Slurm job {} is running here; add --slurm to rejoin it",
                                 folder.string(), *job));
  }
  const std::vector<Json> rounds = missing();
  std::optional<ShardWriter> shard;  // each process opens its own
  const auto task = [&](std::size_t index) {
    if (!shard) shard.emplace(folder / "shards");
    measure(rounds[index], *shard);
  };
  if (const auto failure = run_in_parallel(rounds.size(), workers.jobs, task, [&] { poll(""); })) {
    throw LimitError(*failure + "\nWhat was measured is kept; the same command resumes.");
  }
}

void Rounds::run_task(const Workers& workers) const {
  ShardWriter shard(folder / "shards");
  for (const Json& round : task_share(workers.task_plan)) measure(round, shard);
}

}  // namespace amk
