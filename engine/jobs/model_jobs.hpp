#pragma once

// The engine's questions about a model, in a worker under hard limits. All throw as run_job() does,
// and check again the very values that they hand back.

#include <amk/engine/formula.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/engine/session.hpp>

namespace amk {

struct ModelJob {
  const Model& model;
  Policy policy;
  SolverSpec solver;
  Limits limits = {};
  /// If given, hears in words what the engine chose, and why.
  Send explain = nullptr;
};

/// After `ok`, `formula` is whole.
Record run_encode(const ModelJob& job, Formula& formula);

/// After `sat`, `values` is the solution.
Record run_solve(const ModelJob& job, Assignment& values);

/// Finds up to `most` solutions that differ in what is shown. `unsat` means that there are no more.
Record run_enumerate(const ModelJob& job, std::int64_t most,
                     const std::function<void(const Assignment&)>& on_solution);

/// `state` is kept up to date, so it holds the best solution however the job ends, even by an
/// exception.
Record run_optimize(const ModelJob& job, Optimum& state, const OnProgress& on_progress = nullptr);

}  // namespace amk
