#pragma once

#include <amk/bench/cases/amk_cases.hpp>
#include <amk/bench/results/results.hpp>

namespace amk {

/// The model's size, and the shapes of its constraints, in a sentence.
std::string describe(const NamedModel& named);

/// Counts along which a family may split, each under the words that follow it in a sentence.
Json traits_of(const NamedModel& named);

}  // namespace amk
