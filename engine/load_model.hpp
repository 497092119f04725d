#pragma once

// A model's file as the commands read it, with warnings and notices on standard error.

#include <amk/problems/model.hpp>

namespace amk {

Model load_with_objective(const std::string& path);

/// The objective becomes "`bound` or better", or is set aside.
Model load_decision_model(const std::string& path, std::optional<Weight> bound = std::nullopt);

}  // namespace amk
