#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/engine/user_encoder/stencil.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <map>

namespace amk {

/// What one run of a program is asked for.
struct ProgramRun {
  int n;
  Weight k;
  /// Empty for a cardinality constraint.
  std::vector<Weight> weights;

  auto operator<=>(const ProgramRun&) const = default;
};

/// A user's encoder. `program N K` prints DIMACS for "at most K of the variables 1..N"; with
/// weights on standard input, for "their weights add up to at most K".
class EncoderProgram {
 public:
  /// Throws InputError unless the file can be run.
  explicit EncoderProgram(std::string path);

  /// Runs the program the first time that a shape is asked for. Throws InputError if it fails,
  /// LimitError if it passes a limit, and Interrupted as supervise() does.
  const ClauseStencil& stencil(int n, Weight k, const std::vector<Weight>& weights = {});
  /// All that it has printed so far.
  const std::map<ProgramRun, ClauseStencil>& stencils() const { return stencils_; }
  /// As the subject of a message.
  std::string name_of(const ProgramRun& run) const;

 private:
  std::vector<std::string> command_for(const ProgramRun& run) const;

  std::string path_;
  std::map<ProgramRun, ClauseStencil> stencils_;
};

/// For each later run of a program by this process. Without a time limit a run gets 20 s, or the
/// time in the variable AMK_ENCODER_TIMEOUT.
void limit_encoder_programs(const Limits& limits);

}  // namespace amk
