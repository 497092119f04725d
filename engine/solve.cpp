#include <amk/engine/formula.hpp>
#include <amk/engine/solve.hpp>
#include <amk/problems/packed_model.hpp>

namespace amk {

Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context) {
  policy.require_fit(model);
  const PackedModel packed(model);
  Session session = start_session(packed.model(), policy, solver, context, Formulas::one);
  const Answer answer = session.solve();
  if (answer != Answer::sat) return {answer};
  Assignment values = packed.unpack(session.model());
  if (const auto violation = find_violation(model, values)) {
    throw WrongAnswer("in the solver's model, " + *violation);
  }
  return {answer, std::move(values)};
}

}  // namespace amk
