#pragma once

// Which encoding a sum gets where none is named: an arc-consistent one if its size is worth its
// strength, or else one that counts the weights' digits in unary, or else the smallest.

#include <amk/encoders/weighted/incremental/bound.hpp>

#include <functional>

namespace amk {

/// The clauses that an encoding takes for the sum. It may stop counting past `limit`.
using ClausesOf = std::function<std::uint64_t(const WeightedEncoding&, std::uint64_t limit)>;

/// For a fixed bound. It does not ask for the clauses of the smallest encoding.
const WeightedEncoding& choose_fixed_bound(const ClausesOf& clauses_of);

/// For bounds from `lowest` to `highest`.
const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses);

/// The same among the arc-consistent encodings of at most `max_clauses`; null if there is none.
const IncrementalEncoding* choose_exact_bound(const SumTree& tree, Weight lowest, Weight highest,
                                              std::uint64_t max_clauses);

}  // namespace amk
