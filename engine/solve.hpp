#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/context.hpp>

namespace amk {

struct Solution {
  Answer answer = Answer::unknown;
  /// After `sat`: values that have passed the check against the model.
  Assignment values = Assignment();
};

/// Throws WrongAnswer if the solver's solution breaks the model, and LimitError if the formula is
/// too large.
Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context = {});

}  // namespace amk
