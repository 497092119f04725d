#pragma once

// Two ways to run a batch. In both, one process makes all the runs of a block, so that the runs of
// a pair share a machine and a moment.

#include <amk/bench/race/journal.hpp>
#include <amk/bench/race/study.hpp>
#include <amk/bench/sweep/job_array.hpp>

namespace amk {

/// Runs up to `jobs` blocks at once. Returns early on Ctrl-C, or at the time set by interrupt_at().
void run_locally(const RaceStudy& study, const std::vector<Json>& blocks, const Journal& journal,
                 int jobs, const std::function<void()>& on_poll);

/// Runs the blocks that the journal lacks as a job array, whose tasks stop after `seconds`. Returns
/// the time that the slowest task took, which leaves out the queue.
double run_on_slurm(const std::vector<Json>& blocks, Journal& journal, const SlurmRequest& request,
                    double seconds, const OnPoll& on_poll);

/// One task of that array.
void run_race_task(const RaceStudy& study, const std::filesystem::path& plan);

}  // namespace amk
