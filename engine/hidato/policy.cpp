#include <amk/engine/hidato/policy.hpp>
#include <amk/solvers/z3_solver.hpp>

namespace amk::hidato {

Policy::Policy(const Encoding& chosen)
    : encoding(&chosen),
      solver(chosen.smt ? first_solver_with(&SolverLibrary::speaks_smt) : SolverSpec()),
      prune(chosen.pruned),
      guide(chosen.guided) {}

std::optional<std::string> Policy::misfit() const {
  const std::string name(encoding->name);
  if (encoding->smt && !solver.speaks_smt()) return name + " is an SMT encoding, which needs z3";
  if (encoding->smt && at_most_one) return name + " is an SMT encoding, and has no at-most-one";
  if (prune && !encoding->pruned) return name + " is a textbook form, which is never pruned";
  if (guide && !encoding->guided) return name + " is not a guided encoding";
  return std::nullopt;
}

void Policy::start_smt_solver() {
  if (!encoding->smt || smt_solver) return;
  smt_solver = std::make_shared<Z3Solver>(solver.options(), std::string(encoding->logic));
}

}  // namespace amk::hidato
