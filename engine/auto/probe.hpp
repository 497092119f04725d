#pragma once

#include <amk/engine/auto/long_sums.hpp>
#include <amk/engine/formula.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// The formula of a model whose long sums are each shaped by a short core-guided search: cores
/// become subtrees, and only what they leave above their proved floor is counted.
///
/// `parts` came from `whole`, and the policy's encoder writes their rest. None if the formula is
/// past the context's limit. The probe works in turns of `least_turn` or more.
std::optional<Formula> build_probed_formula(const Model& whole, const SplitModel& parts,
                                            const Policy& policy, const Context& context,
                                            bool solution_will_do, Work least_turn = 1000);

}  // namespace amk
