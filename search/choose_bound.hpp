#pragma once

#include <amk/encoders/weighted/incremental/bound.hpp>

namespace amk {

// Each takes the range of the bounds that will be asked for.

/// An arc-consistent encoding of at most `max_clauses`, if there is one.
const IncrementalEncoding* choose_exact_bound(const SumTree& tree, Weight lowest, Weight highest,
                                              std::uint64_t max_clauses);

/// The strongest encoding whose size is worth its strength, or else the smallest.
const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses);

}  // namespace amk
