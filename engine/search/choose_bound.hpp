#pragma once

#include <amk/encoders/weighted/incremental/bound.hpp>

namespace amk {

/// The strongest encoding of bounds from `lowest` to `highest` whose size is worth its strength.
const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses);

}  // namespace amk
