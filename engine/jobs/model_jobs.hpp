#pragma once

// solve() and optimize() in a worker, under hard limits. Both throw as run_job() does, and check
// again the very values that they hand back.

#include <amk/engine/jobs/job.hpp>
#include <amk/engine/optimize/optimize.hpp>

namespace amk {

struct ModelJob {
  const Model& model;
  Policy policy;
  SolverSpec solver;
  Limits limits = {};
  /// If given, hears in words what the engine chose, and why.
  Send explain = nullptr;
};

/// After `sat`, `values` is the solution.
Record run_solve(const ModelJob& job, Assignment& values);

/// `state` is kept up to date, so it holds the best solution however the job ends, even by an
/// exception.
Record run_optimize(const ModelJob& job, Optimum& state, const OnProgress& on_progress = nullptr);

}  // namespace amk
