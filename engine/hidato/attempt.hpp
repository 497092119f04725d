#pragma once

#include <amk/engine/hidato/policy.hpp>
#include <amk/search/context.hpp>

namespace amk::hidato {

struct Goal {
  /// How many solutions to look for.
  std::size_t solutions = 1;
  /// A budget for each call of the solver.
  std::optional<int> conflicts = std::nullopt;
};

struct Attempt {
  /// The solver's models, not yet checked.
  std::vector<Numbering> solutions;
  /// Whether the formula has no others.
  bool exhausted = false;
};

/// Builds one formula over the domains and solves it. The policy's SMT solver must be started.
Attempt attempt(const Domains& domains, const Policy& policy, const Context& context,
                const Goal& goal);

}  // namespace amk::hidato
