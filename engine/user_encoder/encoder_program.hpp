#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/engine/user_encoder/stencil.hpp>

#include <map>

namespace amk {

/// A program did not end in time, which says nothing of its formula's size.
struct ProgramTimeout : LimitError {
  using LimitError::LimitError;
};

/// A user's encoder. `program N K` prints DIMACS for "at most K of the variables 1..N"; with
/// weights on standard input, for "their weights add up to at most K".
class EncoderProgram {
 public:
  /// Throws InputError unless the file can be run.
  explicit EncoderProgram(std::string path);

  /// Runs the program and checks its clauses, the first time that a shape is asked for. Throws
  /// WrongAnswer if they are wrong, and otherwise as run() does.
  const ClauseStencil& stencil(const ProgramShape& shape);
  /// All that it has printed so far.
  const std::map<ProgramShape, ClauseStencil>& stencils() const { return stencils_; }

  /// The clauses as they come. Throws InputError if the program fails, LimitError if it passes a
  /// limit, and Interrupted as run_job() does.
  ClauseStencil run(const ProgramShape& shape) const;

 private:
  std::vector<std::string> command_for(const ProgramShape& shape) const;
  /// As the subject of a message.
  std::string name_of(const ProgramShape& shape) const;
  std::string verify_command(const ProgramShape& shape) const;

  std::string path_;
  std::map<ProgramShape, ClauseStencil> stencils_;
};

/// For each later run of a program by this process. Without a time limit a run gets 20 s, or the
/// time in the variable AMK_ENCODER_TIMEOUT.
void limit_encoder_programs(const Limits& limits);

}  // namespace amk
