#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/engine/user_encoder/stencil.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <map>

namespace amk {

/// A user's encoder. `program N K` prints DIMACS for "at most K of the variables 1..N"; with
/// weights on standard input, for "their weights add up to at most K".
class EncoderProgram {
 public:
  /// Throws InputError unless the file can be run.
  explicit EncoderProgram(std::string path);

  /// Runs the program the first time that a shape is asked for. Throws InputError if it fails,
  /// LimitError if it passes a limit, and Interrupted as supervise() does.
  const ClauseStencil& stencil(int n, Weight k, const std::vector<Weight>& weights = {});

 private:
  std::string path_;
  std::map<std::tuple<int, Weight, std::vector<Weight>>, ClauseStencil> stencils_;
};

/// For each later run of a program by this process. Without a time limit a run gets 20 s, or the
/// time in the variable AMK_ENCODER_TIMEOUT.
void limit_encoder_programs(const Limits& limits);

}  // namespace amk
