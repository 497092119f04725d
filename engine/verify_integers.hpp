#pragma once

#include <amk/engine/policy.hpp>

namespace amk {

struct IntegerFindings {
  std::uint64_t models = 0;
  std::uint64_t solutions = 0;
  /// Empty if there is none.
  std::string fault = {};
};

/// On so many seeded models, the formula must have just the solutions that brute force finds, and
/// the optimiser their best cost. Every third model gets domains wide enough for several digits.
IntegerFindings verify_integers(const Policy& policy, unsigned models);

}  // namespace amk
