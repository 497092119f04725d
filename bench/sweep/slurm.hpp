#pragma once

#include <amk/bench/sweep/job_array.hpp>
#include <amk/bench/sweep/sweep.hpp>

namespace amk {

/// Measures what is missing as a job array.
void run_on_slurm(const Sweep& sweep, const SlurmRequest& request);

/// Measures this array task's share of the rounds in `plan`.
void run_slurm_task(const Sweep& sweep, const std::filesystem::path& plan);

}  // namespace amk
