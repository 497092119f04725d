#pragma once

#include <amk/engine/hidato/policy.hpp>
#include <amk/problems/hidato/generator.hpp>
#include <amk/search/context.hpp>

namespace amk::hidato {

struct Outcome {
  /// `sat` if there are as many solutions as were wanted, or all that exist.
  Answer answer = Answer::unknown;
  /// Each checked against the rules.
  std::vector<Grid> solutions;
  /// Under `unsat`: why there is none.
  std::string refutation;
};

/// Looks for up to `wanted` solutions. Throws WrongAnswer if the solver's breaks a rule.
Outcome solve(const Grid& puzzle, const Policy& policy, const Context& context = {},
              std::size_t wanted = 1);

/// A puzzle whose only solution is generate_solution(recipe). It has more clues than the recipe
/// asks for where no further one could be shown to be spare.
Grid generate_unique_puzzle(const Recipe& recipe);

}  // namespace amk::hidato
