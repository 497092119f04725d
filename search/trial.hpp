#pragma once

#include <amk/search/search.hpp>

namespace amk {

/// The end of a brief attempt to decide a flat model. Its objective is left aside.
struct Trial {
  Answer answer = Answer::unknown;
  /// After `sat`.
  Assignment values = Assignment();
};

/// Satisfies one row after another, the longest first, and then tries local search.
Trial try_to_satisfy(const Model& model, const Context& context);

/// Solves the linear relaxation, which refutes what rests on counting, such as too few staff for
/// the shifts. A proof gets the contradiction, as it does from the next.
Trial try_relaxation(const Model& model, const Context& context);
Trial try_branch_and_cut(const Model& model, const Context& context, Work work);

/// For a solver that holds the model's formula: a brief search, and then the relaxation.
Trial try_solver_and_relaxation(const Model& model, ObservedSolver& solver);

}  // namespace amk
