#pragma once

#include <amk/bench/cases/settings.hpp>
#include <amk/engine/policy.hpp>

namespace amk {

/// For PolicyOption::applies(). `flat` is the stated model's.
int traits_present(const Model& stated, const Model& flat);

/// Follows --amk_encoding and --amk_weighted. Names take the place of the `usual` policies; users'
/// programs alone join them.
std::vector<Policy> with_chosen_encodings(std::vector<Policy> usual, const Model& model,
                                          const SolverSpec& solver, const Settings& settings);

/// Each policy at each value that the settings list for the other options. If they list no encoding
/// of integers, the first policy gets each.
std::vector<Policy> with_chosen_options(std::vector<Policy> policies, int present,
                                        const Settings& settings);

/// Whether the solver can follow the policy, and no part of that is idle.
bool is_possible(const Policy& policy, const SolverSpec& solver, bool optimizing);

/// An item of --amk_encoding: an encoding, a program, or `Totalizer+Product`. Throws InputError.
Policy policy_named(const std::string& item);

}  // namespace amk
