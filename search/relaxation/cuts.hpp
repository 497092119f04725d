#pragma once

#include <amk/search/relaxation/relaxation.hpp>

namespace amk {

/// Rows that every solution keeps and the relaxation's last solution breaks: cliques of literals
/// that exclude each other, and roundings of sums of rows. Floating point only chooses among them.
/// Each is derived in whole numbers, and in the proof if there is one.
///
/// `values` must hold no decision, and is left as it was. Adds what it reads to `effort`.
NormalRows find_cuts(Relaxation& relaxation, Propagator& values, const Tuning::Branching& tuning,
                     Proof* proof, std::uint64_t& effort);

}  // namespace amk
