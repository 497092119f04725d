#pragma once

// Pieces of work, dealt out to the tasks of a Slurm job array. A folder holds its plan and logs.

#include <amk/bench/results/results.hpp>

namespace amk {

struct SlurmRequest {
  /// The size of the job array, at most.
  int tasks = 32;
  std::vector<std::string> sbatch_options;
  /// The `amk` command that a task repeats, with `task_flag` added.
  std::vector<std::string> command;
};

/// Tells a task which file lists its pieces.
inline constexpr const char* task_flag = "--slurm-task";

/// Is told what is being waited for.
using OnPoll = std::function<void(const std::string&)>;

std::vector<std::string> own_command_line();

/// The folder's job array, if Slurm still has it queued or running.
std::optional<std::string> live_slurm_job(const std::filesystem::path& folder);

/// Submits what is missing, or rejoins the array that is live, and waits for its end. Ctrl-C
/// cancels it.
void run_job_array(const std::filesystem::path& folder, const SlurmRequest& request,
                   const std::function<std::vector<Json>()>& missing, const OnPoll& on_poll);

/// In a task: its own pieces.
Json task_share(const std::filesystem::path& plan);

}  // namespace amk
