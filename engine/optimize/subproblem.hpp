#pragma once

#include <amk/search/local/neighbourhoods.hpp>

namespace amk {

/// Offers `whole` the better solutions of a subproblem that some work finds, by branch and cut or
/// else by cores on a solver of its own. It proves nothing about the whole.
Neighbourhoods::Outcome solve_subproblem(Search& whole, const Subproblem& part, Work work,
                                         bool by_relaxation);

}  // namespace amk
