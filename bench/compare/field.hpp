#pragma once

#include <amk/bench/cases/amk_cases.hpp>
#include <amk/bench/cases/settings.hpp>
#include <amk/bench/compare/ready_formula.hpp>
#include <amk/bench/compare/rival_program.hpp>

namespace amk {

struct Contender {
  /// As it is shown: valid UTF-8, on one line.
  std::string name;
  Policy policy;
  SolverSpec solver;
  /// If either is given, it takes the policy's place.
  std::shared_ptr<const ReadyFormula> formula = nullptr;
  std::optional<RivalProgram> program = std::nullopt;
  /// Its level of each factor. The controller varies one at a time.
  Keys levels = {};
  /// It often wins, so it runs early.
  bool favourite = false;
  /// It is the plainest setting of something that the user named, and so always reaches the final.
  bool named = false;

  std::vector<std::string> flags() const;
  bool has_encoder_program() const;
};

/// What the user asked for. Names among the choices narrow a factor to themselves; programs alone
/// join all its levels.
struct FieldRules : Settings {
  std::vector<std::string> formulas;
  std::vector<RivalProgram> programs;
  /// Every contender runs, so the field is only what was named.
  bool is_study = false;
};

/// The settings of the factors that can take all the models. Builds no formula.
std::vector<Contender> choose_field(const std::vector<NamedModel>& models, const FieldRules& rules);

/// A user's text, fit for a terminal and for JSON.
std::string shown(std::string_view text);

}  // namespace amk
