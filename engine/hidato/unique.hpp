#pragma once

#include <amk/problems/hidato/generator.hpp>

namespace amk::hidato {

/// A puzzle whose only solution is generate_solution(recipe). It has more clues than the recipe
/// asks for where no further one could be shown to be spare.
Grid generate_unique_puzzle(const Recipe& recipe);

}  // namespace amk::hidato
