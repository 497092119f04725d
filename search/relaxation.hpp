#pragma once

#include <amk/search/search.hpp>

namespace amk {

/// Gives the search what the linear relaxation of `wanted` implies: fixed literals, a short sum, or
/// that nothing is left to find. `wanted` has the solutions that are still of interest. Returns
/// whether there was anything.
bool add_consequences(const Model& wanted, Search& search);

}  // namespace amk
