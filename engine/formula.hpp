#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/observed_solver.hpp>

namespace amk {

/// Clauses with exactly a model's solutions. Its variables keep their numbers, and new ones follow.
struct Formula {
  ClauseStore clauses;
  int variables = 0;
  /// One that Auto came upon. If the caller said that it will do, the clauses are left out.
  std::optional<Assignment> solution = std::nullopt;
};

/// The objective is left aside. Throws InputError if the policy has no formula for this model, and
/// LimitError if it is past the context's limit.
Formula build_formula(const Model& model, const Policy& policy, const Context& context = {},
                      bool solution_will_do = false);

/// A step of that: what the policy's encoder writes for the model as it stands.
Formula build_plain_formula(const Model& model, const Policy& policy, const Context& context);

}  // namespace amk
