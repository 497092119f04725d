#pragma once

#include <amk/bench/compare/field.hpp>
#include <amk/bench/study/rounds.hpp>

namespace amk {

/// The flags of `amk compare`.
struct CompareSettings : FieldRules {
  std::vector<std::string> paths;
  std::optional<std::string> bound;
  /// Each answer that no solution can show gets a proof.
  bool proves = false;
  std::optional<double> budget;
  Workers workers;
  std::string folder = "amk-compare";

  std::filesystem::path root() const { return folder.empty() ? "." : folder; }
  /// A race's runs are of use only until it ends. A study's are kept, for what may be added.
  std::filesystem::path store() const { return root() / (is_study ? ".amk-study" : ".amk-race"); }
};

/// The models and the contenders that the settings name.
struct Comparison {
  /// Throws InputError if they leave no contender, or ask for proofs of one that cannot be
  /// certified.
  explicit Comparison(const CompareSettings& asked);

  const Contender& contender(const std::string& name) const;
  Case case_of(const Contender& contender, std::size_t model) const;

  /// Runs users' encoders on the models' shapes; later workers inherit their output. Throws
  /// InputError for one that fails or that no constraint goes to, WrongAnswer for one whose clauses
  /// are wrong, and LimitError for one that has not ended by the deadline.
  void prepare_encoders(Clock::time_point deadline) const;

  const CompareSettings& settings;
  std::vector<NamedModel> models;
  std::vector<Contender> field;
};

}  // namespace amk
