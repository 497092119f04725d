#include <amk/encoders/hidato/smt.hpp>
#include <amk/engine/hidato/attempt.hpp>
#include <amk/search/observed_solver.hpp>
#include <amk/solvers/z3_solver.hpp>

#include <numeric>

namespace amk::hidato {
namespace {

/// `take` decodes the solver's model; `exclude` forbids that solution.
template <class Take, class Exclude>
Attempt enumerate(ObservedSolver& session, const Goal& goal, Take take, Exclude exclude) {
  Attempt found;
  while (true) {
    const Answer answer = session.solve(goal.conflicts);
    found.exhausted = answer == Answer::unsat;
    if (answer != Answer::sat) return found;
    found.solutions.push_back(take());
    if (found.solutions.size() == goal.solutions) return found;
    exclude();
  }
}

Attempt attempt_sat(const Domains& domains, const Policy& policy, const Context& context,
                    const Goal& goal) {
  const SatFormula formula = context.during(Phase::encode, [&] {
    return policy.encoding->sat(domains, {policy.at_most_one, context.max_literals});
  });
  const Formulas formulas = goal.solutions == 1 ? Formulas::one : Formulas::many;
  ObservedSolver session(context, policy.solver.make(formulas), formula.inputs);
  session.load(formula.clauses, formula.variables);
  Assignment model;
  const auto exclude = [&] {
    std::vector<Lit> differences;
    for (int input = 1; input <= formula.inputs; ++input) {
      if (model[Var(input)]) differences.push_back(~Lit(input));
    }
    ClauseStore clause;
    clause.add(differences);
    session.load(clause, formula.variables);
  };
  return enumerate(session, goal, [&] { return formula.decode(model = session.model()); }, exclude);
}

Attempt attempt_smt(const Domains& domains, const Policy& policy, const Context& context,
                    const Goal& goal) {
  Z3Solver& solver = *policy.smt_solver;
  solver.reset();
  if (goal.solutions == 1) solver.expect_one_formula();
  const SmtFormula formula = context.during(Phase::encode, [&] {
    return policy.encoding->smt(domains, {nullptr, context.max_literals}, solver.context());
  });
  context.count("vars", formula.variables.size(), Observer::Fold::largest);
  context.count("assertions", formula.assertions.size(), Observer::Fold::largest);

  ObservedSolver session(context, policy.smt_solver, 0);
  std::vector<z3::expr> assertions;
  for (const z3::expr& assertion : formula.assertions) assertions.push_back(assertion);
  std::vector<const z3::expr*> terms(assertions.size());
  std::iota(terms.begin(), terms.end(), assertions.data());
  session.load_terms(std::move(terms));
  const auto exclude = [&] {
    const z3::expr difference = formula.differs_from(solver.smt_model());
    session.load_terms({&difference});
  };
  return enumerate(session, goal, [&] { return formula.decode(solver.smt_model()); }, exclude);
}

}  // namespace

Attempt attempt(const Domains& domains, const Policy& policy, const Context& context,
                const Goal& goal) {
  return (policy.encoding->sat ? attempt_sat : attempt_smt)(domains, policy, context, goal);
}

}  // namespace amk::hidato
