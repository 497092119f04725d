#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/engine/load_model.hpp>
#include <amk/engine/policy.hpp>
#include <amk/engine/proof/proof_file.hpp>
#include <amk/support/arguments.hpp>

namespace amk {

// For Command::value().
const Encoding* encoding_named(const std::string& name);
inline SolverSpec solver_named(const std::string& name) { return SolverSpec(name); }

/// Adds the flags that Policy::flags() writes.
void add_policy_options(Command& command, Policy& policy, bool optimizing = false);
/// Their present values are the defaults.
void add_limit_options(Command& command, Limits& limits);
Option add_bound_option(Command& command, std::optional<std::string>& bound);

inline constexpr const char* model_help =
    "OPB, WBO, WCNF, KNF, CNF+, DIMACS, LP, MPS or FlatZinc; - is standard input";

void add_proof_option(Command& command, std::optional<std::string>& path);
/// Says on standard error how to check it.
void tell_of_proof(const ProofRequest& proof);

}  // namespace amk
