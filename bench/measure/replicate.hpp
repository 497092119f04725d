#pragma once

#include <amk/engine/jobs/stopwatch.hpp>

namespace amk {

/// A context whose solvers see each formula with its variables renamed and its clauses shuffled. A
/// solver's own seed hardly varies its search; this does. The stopwatch is paused meanwhile.
///
/// Inputs are permuted among themselves, by the seed alone, so all encodings of one problem get the
/// same renaming and their replicates pair.
Context replicate_context(std::uint64_t seed, Stopwatch& stopwatch);

}  // namespace amk
