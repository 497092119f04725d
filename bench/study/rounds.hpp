#pragma once

// The machine under sweeps, studies and races. Its unit of work is a *round*: one replicate of some
// contenders on one problem. One process makes all of a round's runs, so that pairs share a machine
// and a moment.

#include <amk/bench/study/job_array.hpp>
#include <amk/bench/study/shards.hpp>

namespace amk {

/// Where rounds run.
struct Workers {
  int jobs = 1;
  bool on_slurm = false;
  SlurmRequest slurm;
  /// Set in a task of a job array: the file that lists its rounds.
  std::string task_plan;

  bool is_task() const { return !task_plan.empty(); }
  /// Declares --jobs, --slurm and --tasks, and returns --slurm.
  Option declare(Command& command);
};

struct Rounds {
  const Workers& workers;
  /// Gets the rows in `shards`, and Slurm's files in `slurm`.
  std::filesystem::path folder;
  /// Makes the runs of a round, whose description is the caller's own.
  std::function<void(const Json& round, ShardWriter&)> measure;

  /// Measures the rounds that are `missing`, or rejoins the job array that does. Meanwhile it shows
  /// how many of the `total` runs are done, and what it is `doing`. Returns early on an interrupt.
  void run(const std::function<std::vector<Json>()>& missing, std::size_t done, std::size_t total,
           const std::string& doing = "") const;

  /// In a task of the array: measures its share.
  void run_task() const;
};

}  // namespace amk
