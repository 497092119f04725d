#pragma once

#include <amk/bench/cases/settings.hpp>
#include <amk/engine/policy.hpp>

namespace amk {

/// Follows --amk_encoding, --amk_weighted and --amk_simplify. Names take the place of the `usual`
/// policies; users' programs alone join them.
std::vector<Policy> chosen_policies(std::vector<Policy> usual, const Model& model,
                                    const SolverSpec& solver, const Settings& settings);

/// The same for --amk_optimize, with --amk_strategy and --amk_objective.
std::vector<Policy> chosen_optimizers(const Model& model, const SolverSpec& solver,
                                      const Settings& settings);

/// Whether the solver can follow the policy, and no part of that is idle.
bool is_possible(const Policy& policy, const SolverSpec& solver, bool optimizing);

/// An item of --amk_encoding: an encoding, a program, or `Totalizer+Product`. Throws InputError.
Policy policy_named(const std::string& item);

/// Each policy with each encoding of integers that the settings name; or else the same policies,
/// and the first with each encoding.
std::vector<Policy> with_integer_encodings(std::vector<Policy> policies, const Settings& settings);

}  // namespace amk
