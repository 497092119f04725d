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

/// A proof gets the contradiction, if there is one.
Trial try_branch_and_cut(const Model& model, const Context& context, Work work);

/// For a solver that holds the model's formula: a brief search, and then the linear relaxation,
/// which refutes what rests on counting, such as too few staff for the shifts.
Trial try_solver_and_relaxation(const Model& model, ObservedSolver& solver);

}  // namespace amk
