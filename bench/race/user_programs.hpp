#pragma once

#include <amk/bench/race/study.hpp>
#include <amk/support/clock.hpp>

namespace amk {

/// Runs users' programs on the models' shapes before a race. Throws InputError for one that fails
/// or that no constraint goes to, WrongAnswer for one whose clauses are wrong, and LimitError for
/// one that has not ended by the deadline.
void prepare_user_programs(const RaceStudy& study, Clock::time_point deadline);

}  // namespace amk
