#include <amk/bench/compare/ready_formula.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/search/observed_solver.hpp>

#include <fmt/format.h>

namespace amk {

ReadyFormula::ReadyFormula(std::string file)
    : path(std::move(file)),
      cnf(read_model(path, [](const std::string& text) { fmt::print(stderr, "{}\n", text); })) {
  if (cnf.constraints.size() > 0 || cnf.weighted.size() > 0 || !cnf.general.empty() ||
      cnf.objective) {
    throw InputError(path + ": --formula takes DIMACS CNF, and this has more than clauses");
  }
}

Job ReadyFormula::job_on(const NamedModel& model, const SolverSpec& solver) const {
  return [this, stated = model.stated, solver](const Context& context) {
    ObservedSolver session(context, solver.make(Formulas::one), stated->variables);
    session.load(cnf.clauses, std::max(cnf.variables, stated->variables));
    const Answer answer = session.solve();
    if (answer != Answer::sat) return label_of(answer);
    if (const auto fault = find_violation(*stated, session.model()))
      throw WrongAnswer("the formula is not the model's: in its solution, " + *fault);
    return Label::sat;
  };
}

}  // namespace amk
