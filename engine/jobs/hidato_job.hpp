#pragma once

#include <amk/engine/hidato/policy.hpp>
#include <amk/engine/jobs/record.hpp>
#include <amk/problems/hidato/grid.hpp>

namespace amk::hidato {

struct JobResult {
  /// Also counts the `solutions`, and all the `seconds`, checking included.
  Record record;
  /// After `sat`: the first one.
  Grid solution;
  /// After `unsat`.
  std::string refutation;
};

/// solve() in a worker, under hard limits.
JobResult run_solve(const Grid& puzzle, const Policy& policy, const Limits& limits,
                    std::size_t wanted = 1);

}  // namespace amk::hidato
