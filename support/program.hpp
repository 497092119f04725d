#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amk {

struct ProgramRun {
  std::string printed;
  std::string errors;
  /// In the form of waitpid().
  int status = 0;
};

/// Runs a program, without a shell, on `input`. Does not wait for what it leaves running. If
/// `seconds` pass first, kills it with all that it started, and returns nothing.
std::optional<ProgramRun> run_to_end(const std::vector<std::string>& command,
                                     std::string_view input = {},
                                     std::optional<double> seconds = std::nullopt);

}  // namespace amk
