#pragma once

// The engine's questions about a model, in a worker under hard limits. All throw as run_job() does,
// and check again the very values that they hand back.

#include <amk/engine/enumerate.hpp>
#include <amk/engine/explain.hpp>
#include <amk/engine/formula.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/engine/jobs/messages.hpp>
#include <amk/engine/proof/proof_file.hpp>

namespace amk {

inline constexpr int max_threads = 256;

struct ModelJob {
  const Model& model;
  Policy policy;
  SolverSpec solver;
  Limits limits = {};
  /// If given, hears in words what the engine chose, and why.
  Send comment = nullptr;
  /// For run_question(): how many workers search at once.
  int threads = 1;
  /// For that and run_encode(), if a proof is wanted.
  ProofRequest* proof = nullptr;
};

/// After `ok`, `formula` is whole.
Record run_encode(const ModelJob& job, Formula& formula);

/// `state` is kept up to date, so it holds the best solution however the job ends, even by an
/// exception.
Record run_question(const ModelJob& job, const Question& question, Optimum& state,
                    const OnProgress& on_progress = nullptr);

/// What each of its workers does.
Answer answer_in_worker(const ModelJob& job, const Question& question, const Context& context,
                        const Send& send);

/// enumerate(). `unsat` means that there are no more solutions.
Record run_enumerate(const ModelJob& job, std::int64_t most, const OnSolution& on_solution);

/// explain(). `best` is kept up to date.
Record run_explain(const ModelJob& job, Explain side, Explanation& best);

}  // namespace amk
