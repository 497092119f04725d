#pragma once

#include <amk/engine/policy.hpp>
#include <amk/support/arguments.hpp>

namespace amk {

// For Command::value().
inline const Encoding* encoding_named(const std::string& name) { return &find_encoding(name); }
inline SolverSpec solver_named(const std::string& name) { return SolverSpec(name); }

/// Adds the flags that Policy::flags() writes.
void add_policy_options(Command& command, Policy& policy);

/// Reads a model, and prints its warnings and notices on standard error.
Model load_model(const std::string& path);

}  // namespace amk
