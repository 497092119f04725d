#pragma once

#include <amk/bench/race/course.hpp>
#include <amk/support/clock.hpp>

namespace amk {

/// Runs users' programs on the models' shapes before a race. Throws InputError for one that fails
/// or that no constraint goes to, WrongAnswer for one whose clauses are wrong, and LimitError for
/// one that has not ended by the deadline.
void admit_guests(const Course& course, Clock::time_point deadline);

}  // namespace amk
