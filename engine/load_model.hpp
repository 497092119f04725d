#pragma once

// A model's file as the commands read it, with warnings and notices on standard error.

#include <amk/problems/model.hpp>

namespace amk {

Model load_with_objective(const std::string& path, bool all_soft = false);

/// The objective becomes "`bound` or better", in the file's own scale, or is set aside. It is then
/// not even read, unless the caller `needs_objective`, as a proof does.
Model load_decision_model(const std::string& path,
                          const std::optional<std::string>& bound = std::nullopt,
                          bool needs_objective = false);

}  // namespace amk
