#pragma once

#include <amk/bench/cases/amk_cases.hpp>

namespace amk {

/// Another solver, which reads a model's file and prints the `s`, `o` and `v` lines of the
/// competitions.
struct RivalProgram {
  /// From `NAME=COMMAND {}`. Throws InputError.
  explicit RivalProgram(const std::string& text);

  /// Runs it, and holds its solution against the model.
  Job job_on(const NamedModel& model) const;
  /// With a word of the shell in the place of `{}`.
  std::string command_on(const std::string& word) const;

  std::string name;
  std::string command;
};

}  // namespace amk
