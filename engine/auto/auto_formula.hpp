#pragma once

// `Auto`: the formula that amk chooses when it is given no encoding. docs/auto.md has its rules.

#include <amk/engine/formula.hpp>

namespace amk {

struct AutoChoice {
  /// If the model calls for more than a choice of encodings.
  std::optional<Formula> shaped;
  /// Otherwise, the policy whose encoder writes the formula, which can stream.
  Policy plain;
};

/// The context hears what was chosen, and why.
AutoChoice choose_formula(const Model& model, const Policy& policy, const Context& context,
                          bool solution_will_do = false);

}  // namespace amk
