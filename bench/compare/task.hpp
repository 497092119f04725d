#pragma once

#include <amk/bench/compare/comparison.hpp>

namespace amk {

/// What the controller is told: the `Task` of plots/compare/task.py.
Json task_of(const Comparison& comparison, double budget_seconds);

/// The model's size, and the shapes of its constraints, in a sentence.
std::string describe(const NamedModel& named);

}  // namespace amk
