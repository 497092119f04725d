#pragma once

#include <amk/engine/context.hpp>
#include <amk/engine/hidato/policy.hpp>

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

}  // namespace amk::hidato
