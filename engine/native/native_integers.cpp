#include <amk/engine/native/native_integers.hpp>
#include <amk/engine/native/smt_lib.hpp>
#include <amk/solvers/z3_solver.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

Assignment checked_solution(const Model& model, Z3Solver& smt) {
  const z3::model found = smt.smt_model();
  Assignment values(model.variables);
  for (int number = 1; number <= model.variables; ++number) {
    const z3::expr v = smt.context().bool_const(fmt::format("v{}", number).c_str());
    if (found.eval(v, true).is_true()) values.make_true(Var(number));
  }
  for (std::size_t index = 0; index < model.integers.variables.size(); ++index) {
    const z3::expr x = smt.context().int_const(fmt::format("x{}", index).c_str());
    values.integers.push_back(found.eval(x, true).get_numeral_int64());
  }
  if (const auto violation = find_violation(model, values)) {
    throw WrongAnswer("in the solver's model, " + *violation);
  }
  return values;
}

}  // namespace

Optimum solve_with_native_integers(const Model& model, bool optimizes, const SolverSpec& solver,
                                   const Context& context, const OnProgress& on_progress) {
  if (!solver.speaks_smt()) throw InputError("Native needs --solver z3 for a model with integers");
  const auto smt = std::make_shared<Z3Solver>(solver.options(), "");
  ObservedSolver observed(context, smt, 0);
  const z3::expr_vector assertions = context.during(
      Phase::encode, [&] { return smt->context().parse_string(smt_assertions(model).c_str()); });
  const z3::expr all = z3::mk_and(assertions);
  observed.load_terms({&all});

  using enum Optimum::Status;
  Optimum state{.bound = best_conceivable_cost(model)};
  if (model.objective && model.objective->maximize) context.count("maximize", 1);
  for (Answer answer = observed.solve(); answer != Answer::unknown; answer = observed.solve()) {
    if (answer == Answer::sat) {
      state.values = checked_solution(model, *smt);
      state.cost = cost_of(model, state.values);
    }
    const bool goes_on = answer == Answer::sat && optimizes && model.objective;
    state.status = goes_on ? satisfiable : state.cost ? optimal : unsatisfiable;
    if (state.status == optimal) state.bound = *state.cost;
    if (optimizes) context.observer->bounds(state.cost, state.bound);
    if (on_progress) on_progress(state, answer == Answer::sat);
    if (!goes_on) break;
    const z3::expr cost = smt->context().int_const("cost");
    const z3::expr best = smt->context().int_val(*state.cost);
    const z3::expr better = model.objective->maximize ? cost > best : cost < best;
    observed.load_terms({&better});
  }
  return state;
}

}  // namespace amk
