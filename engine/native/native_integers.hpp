#pragma once

#include <amk/engine/optimize/optimize.hpp>

namespace amk {

/// Gives Z3 the stated model with its integers as they are. With `optimizes`, it asks again for a
/// better cost until there is none; otherwise any solution counts as optimal.
Optimum solve_with_native_integers(const Model& model, bool optimizes, const SolverSpec& solver,
                                   const Context& context, const OnProgress& on_progress = nullptr);

}  // namespace amk
