#pragma once

#include <amk/bench/cases/amk_cases.hpp>
#include <amk/bench/race/ready_formula.hpp>

namespace amk {

struct Contender {
  /// As it is shown: valid UTF-8, on one line.
  std::string name;
  Policy policy;
  /// If given, takes the policy's place.
  std::shared_ptr<const ReadyFormula> formula = nullptr;
  /// Its level of each factor. The controller varies one at a time.
  Keys levels = {};
  /// It often wins, so it runs early.
  bool favourite = false;
  /// The user's own program or formula, in its plainest setting.
  bool from_user = false;
  /// False for a default that the user's lists leave out. It then only measures the gain.
  bool eligible = true;

  std::vector<std::string> flags() const;
};

/// What the user asked for. Names narrow a factor to themselves; programs alone join all its
/// levels.
struct FieldRules {
  SolverSpec solver;
  /// By the flag of a PolicyOption.
  std::map<std::string, std::vector<std::string>> chosen;
  std::vector<std::string> formulas;
  bool optimizing = false;
  std::uint64_t seed = 1;
};

/// Every setting of the factors that can take all the models, the default first. Builds no formula.
std::vector<Contender> choose_field(const std::vector<NamedModel>& models, const FieldRules& rules);

/// A user's text, fit for a terminal and for JSON.
std::string shown(std::string_view text);

}  // namespace amk
