#pragma once

#include <amk/engine/policy.hpp>
#include <amk/support/arguments.hpp>

namespace amk {

/// Adds the flags that Policy::flags() writes.
void add_policy_options(Command& command, Policy& policy);

/// Reads a model, and prints its warnings and notices on standard error.
Model load_model(const std::string& path);

}  // namespace amk
