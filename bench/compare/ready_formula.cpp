#include <amk/bench/compare/ready_formula.hpp>
#include <amk/cnf/dimacs_writer.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/problems/readers/read_model.hpp>
#include <amk/search/observed_solver.hpp>

#include <fmt/format.h>

namespace amk {

ReadyFormula::ReadyFormula(std::string path)
    : path_(std::move(path)),
      cnf_(read_model(path_, [](const std::string& text) { fmt::print(stderr, "{}\n", text); })) {
  if (cnf_.constraints.size() > 0 || cnf_.weighted.size() > 0 || !cnf_.general.empty() ||
      cnf_.objective) {
    throw InputError(path_ + ": --formula takes DIMACS CNF, and this has more than clauses");
  }
}

std::string ReadyFormula::fingerprint() const { return amk::fingerprint(cnf_.clauses.words()); }

void ReadyFormula::write(std::FILE* file) const {
  DimacsWriter writer(file, static_cast<std::uint64_t>(cnf_.variables), cnf_.clauses.clauses());
  writer.add_clauses(cnf_.clauses.words());
  writer.finish();
}

Case ReadyFormula::case_on(const NamedModel& model, const SolverSpec& solver) const {
  Case result = model_case(model, Policy(), solver);
  result.encoding = "formula:" + path_;
  result.job = [this, shared = model.stated, solver](const Context& context) {
    return label_of(solve(*shared, solver, context));
  };
  return result;
}

Answer ReadyFormula::solve(const Model& model, const SolverSpec& solver,
                           const Context& context) const {
  ObservedSolver session(context, solver.make(Formulas::one), model.variables);
  session.load(cnf_.clauses, std::max(cnf_.variables, model.variables));
  const Answer answer = session.solve();
  if (answer != Answer::sat) return answer;
  if (const auto fault = find_violation(model, session.model())) {
    throw WrongAnswer("the formula is not the model's: in its solution, " + *fault);
  }
  return answer;
}

}  // namespace amk
