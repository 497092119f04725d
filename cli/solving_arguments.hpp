#pragma once

// What `amk solve`, `optimize`, `explain` and `flatzinc` share.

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

  /// Returns `--verbose`, which a command that has `--json` must keep apart from it.
  Option declare(Command& command, bool optimizing = false);
  void declare_json(Command& command, const Option& comments);
  /// Reads the model under the limits, and takes what that used off them. At a limit or a signal it
  /// prints `s UNKNOWN`, or the same as JSON, deletes any `stale_file`, and ends the command.
  Model read_within_limits(const std::function<Model()>& read, const std::string& stale_file = {});
  ModelJob job_for(const Model& model) const;
};

/// Gives no record after a signal, so that the command can still print what is known.
std::optional<Record> unless_interrupted(const std::function<Record()>& run);

/// Sizes, times and effort, as `c` lines.
void print_statistics(const Record& record, const ModelJob& job);

/// Tells on standard error why a job has no full answer, and returns the exit code for that.
int tell_why_unfinished(const Record& record);

}  // namespace amk
