#pragma once

#include <amk/solvers/solver.hpp>
#include <amk/support/process.hpp>

#include <string>

namespace amk {

/// All that a solver program left behind.
struct ProgramOutput {
  std::string printed;
  /// MiniSat's result file, if one was asked for.
  std::string result;
  std::string errors;
  ProcessEnd end;
};

struct ProgramAnswer {
  Answer answer = Answer::unknown;
  Assignment model;
  Effort effort;
};

/// Reads SAT-competition or MiniSat output. Throws SolverError unless the answer, the exit code and
/// the model agree and no error was printed; std::bad_alloc if the program ran out of memory.
/// The answer is `unknown` if it stopped at a limit of its own.
ProgramAnswer read_program_output(const ProgramOutput& output, int variables);

}  // namespace amk
