#pragma once

// The runs of a race or a study. Each is stored under a key of all that it depends on.

#include <amk/bench/compare/comparison.hpp>
#include <amk/bench/compare/controller.hpp>

namespace amk {

/// Gives the controller its `task`, and measures what it asks for and the store lacks, until it
/// concludes. After the deadline, or Ctrl-C, it measures no more. Returns the conclusion, and adds
/// all that was asked for to `rows`.
Json run_comparison(const Comparison& comparison, Controller& controller, const Json& task,
                    Clock::time_point deadline, std::vector<Json>& rows);

/// What measures them, here or in a task of a job array. It borrows the comparison.
Rounds rounds_of(const Comparison& comparison);

}  // namespace amk
