#pragma once

#include <amk/encoders/hidato/domains.hpp>

namespace amk::hidato {

/// For each value from 1, at index value - 1, a cell. Unlike a solution it may use a cell twice,
/// and jump.
using Guess = std::vector<Cell>;

/// A guess by belief propagation. It lets the beliefs settle, then raises their reinforcement by
/// `rate` a sweep until they are one walk. Every value must have a candidate.
Guess anneal(const Domains& domains, std::uint64_t seed, float rate);

}  // namespace amk::hidato
