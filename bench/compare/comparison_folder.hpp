#pragma once

// What `amk compare` leaves behind, but for the report: the formulas, results.json and
// recommendation.json.

#include <amk/bench/compare/comparison.hpp>
#include <amk/bench/compare/controller.hpp>

namespace amk {

/// Throws now if a file of the user's is in the way.
void require_room(const Comparison& comparison, Controller& controller);

/// Replaces all that an earlier comparison left, in one step, and notes the formulas in the
/// conclusion. Returns why formulas are missing, such as the deadline.
std::vector<std::string> publish(const Comparison& comparison, Controller& controller,
                                 const std::vector<Json>& rows, Json& conclusion,
                                 Clock::time_point deadline);

}  // namespace amk
