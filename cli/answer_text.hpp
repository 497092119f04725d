#pragma once

// What `amk solve`, `optimize` and `explain` share: their arguments, and the lines of an answer.

#include <amk/cli/model_options.hpp>
#include <amk/engine/jobs/model_jobs.hpp>

namespace amk {

enum AnswerCode : int { exit_sat = 10, exit_unsat = 20, exit_optimum = 30 };

struct SolvingArguments {
  std::string path;
  Policy policy;
  std::optional<SolverSpec> solver;
  Limits limits;
  bool verbose = false;
  bool json = false;

  void declare(Command& command, bool optimizing = false);
  ModelJob job_for(const Model& model) const;
};

/// `v` lines. Numbers end in 0, as in the SAT competition; names do not, as in the pseudo-Boolean
/// one.
void print_values(const Model& model, const Assignment& values);

/// `line 7, capacity: +3 ann +4 bo <= 5`
std::string row_line(const RowInWords& row);

/// Sizes, times and effort, as `c` lines.
void print_statistics(const Record& record, const ModelJob& job);

/// Tells on standard error why a job has no full answer, and returns the exit code for that.
int tell_why_unfinished(const Record& record);

}  // namespace amk
