#pragma once

#include <amk/bench/cases/case.hpp>
#include <amk/engine/load_model.hpp>
#include <amk/engine/policy.hpp>

namespace amk {

/// The end of the name under which `amk compare` hands over a formula.
inline constexpr std::string_view best_formula_name = "best.cnf";

/// A user's model, under a name that tells it from the others.
struct NamedModel {
  std::string name;
  std::string path;
  std::shared_ptr<const Model> stated;
  /// The flat model, whose rows are what a policy encodes.
  std::shared_ptr<const Model> model;
  std::string fingerprint;
};

/// Reads the files, and the models in the folders. Warnings go to standard error. Throws InputError
/// if a model to optimise has no objective.
std::vector<NamedModel> read_models(const std::vector<std::string>& paths, bool optimizing,
                                    const std::optional<std::string>& bound = {});

/// Optimises if the model asks for that, and otherwise solves.
Case model_case(const NamedModel& model, const Policy& policy, const SolverSpec& solver);

}  // namespace amk
