#pragma once

// `--threads`: several unlike workers on one question, which share through an Exchange.

#include <amk/engine/jobs/model_jobs.hpp>

namespace amk {

/// The job of one worker, counted from 0. The first has the job as it is. The others differ in what
/// the user has left to amk.
ModelJob varied(const ModelJob& job, const Question& question, int worker);
/// The first two divide the default strategy between them.
Tuning::Optimizer::Part part_of(const ModelJob& job, const Question& question, int worker);

/// What a worker does, given its number. It sends what answer_in_worker() does.
using PortfolioWork = std::function<Answer(int worker, const Context&, const Send&)>;

/// run_question() for `job.threads` workers. The record is that of the worker which settled the
/// question, or else of the first that lasted. A worker that crashes or meets a limit is left
/// behind; a wrong answer or refused input ends all.
Record run_portfolio(const ModelJob& job, const Question& question, const PortfolioWork& work,
                     Optimum& state, const OnProgress& on_progress);

}  // namespace amk
