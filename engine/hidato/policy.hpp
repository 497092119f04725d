#pragma once

#include <amk/encoders/hidato/encoding.hpp>
#include <amk/solvers/solver_spec.hpp>

namespace amk {
class Z3Solver;
}

namespace amk::hidato {

/// How to solve a puzzle: an encoding, its switches and a solver.
struct Policy {
  /// With the encoding's own switches, on the first solver that takes it.
  explicit Policy(const Encoding& chosen = encodings().front());

  const Encoding* encoding;
  SolverSpec solver;
  bool prune;
  bool guide;
  const amk::Encoding* at_most_one = nullptr;
  /// Takes all the formulas of an SMT encoding: starting Z3 costs more than solving a small one.
  std::shared_ptr<Z3Solver> smt_solver;

  /// Why these do not go together, if they do not.
  std::optional<std::string> misfit() const;
  /// Does nothing for a SAT encoding, or a second time.
  void start_smt_solver();
};

}  // namespace amk::hidato
