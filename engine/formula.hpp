#pragma once

#include <amk/engine/policy.hpp>
#include <amk/engine/session.hpp>

namespace amk {

/// Clauses with exactly a model's solutions. Its variables keep their numbers, and new ones follow.
struct Formula {
  ClauseStore clauses;
  int variables = 0;
};

/// The objective is left aside. Throws InputError if the policy has no formula for this model, and
/// LimitError if it is past the context's limit.
Formula build_formula(const Model& model, const Policy& policy, const Context& context = {});

/// A solver that has loaded the model's formula or, for Native, the model itself.
Session start_session(const Model& model, const Policy& policy, const SolverSpec& solver,
                      const Context& context, Formulas formulas);

}  // namespace amk
