#pragma once

#include <amk/bench/results/results.hpp>
#include <amk/problems/model.hpp>

namespace amk {

/// The model's size, and the shapes of its constraints, in a sentence.
std::string describe(const Model& model);

/// Counts along which a family may split, each under the words that follow it in a sentence.
Json traits_of(const Model& model);

}  // namespace amk
