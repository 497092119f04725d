#pragma once

#include <amk/bench/race/field.hpp>
#include <amk/bench/results/results.hpp>

namespace amk {

/// All that a process needs to make a race's runs.
class RaceStudy {
 public:
  RaceStudy(std::vector<NamedModel> models, const FieldRules& rules, const Limits& limits);

  const std::vector<NamedModel>& models() const { return models_; }
  const std::vector<Contender>& field() const { return field_; }
  const Contender& contender(const std::string& name) const { return field_[places_.at(name)]; }
  const Settings& settings() const { return settings_; }
  bool optimizing() const { return optimizing_; }
  const Case& case_of(const std::string& contender, std::size_t model) const;

  /// The contenders and the models, as a controller knows them.
  Json description() const;
  /// Changes with anything that a measurement depends on.
  std::string fingerprint() const;
  /// Runs its programs, if it has any, on the models' shapes. Later workers inherit their output.
  void prepare(const Contender& contender) const;

  /// Makes the runs of a block of the controller's, to which `batch` and `stage` were added. Each
  /// gives a line of the journal. Throws Interrupted as supervise() does.
  void run_block(const Json& block, const std::function<void(Json)>& keep) const;

 private:
  Json inspect(const Contender& contender, const Model& model, const Limits& limits) const;

  std::vector<NamedModel> models_;
  std::vector<Contender> field_;
  std::map<std::string, std::size_t> places_;
  Settings settings_;
  bool optimizing_;
  mutable std::map<std::pair<std::string, std::size_t>, Case> cases_;
};

}  // namespace amk
