#pragma once

// Pieces of work, dealt out to the tasks of a Slurm job array. A folder holds its plan and logs.

#include <amk/bench/results/results.hpp>

namespace amk {

struct SlurmRequest {
  /// The size of the job array, at most.
  int tasks = 32;
  std::vector<std::string> sbatch_options;
};

/// A task repeats our own command line with this flag, which tells the file that lists its pieces.
inline constexpr const char* task_flag = "--slurm-task";

/// Is told what is being waited for.
using OnPoll = std::function<void(const std::string&)>;

std::vector<std::string> own_command_line();

/// Throws InputError if Slurm still has the folder's job array queued or running.
void require_no_live_job(const std::filesystem::path& folder);

/// Submits what is missing, or rejoins the array that is live, and waits for its end. Ctrl-C
/// cancels it.
void run_job_array(const std::filesystem::path& folder, const SlurmRequest& request,
                   const std::function<std::vector<Json>()>& missing, const OnPoll& on_poll);

/// In a task: its own pieces.
Json task_share(const std::filesystem::path& plan);

}  // namespace amk
