#pragma once

#include <amk/support/process.hpp>

#include <functional>
#include <string_view>

namespace amk {

struct ProgramRun {
  ProcessEnd end;
  /// Its standard error, or the last 64 kB of it.
  std::string errors;
};

/// Runs a program, without a shell, on `input`, and hands its output to `take` as it comes. Does
/// not wait for what it leaves running. If `seconds` pass first, kills it with all that it started,
/// and returns nothing.
std::optional<ProgramRun> run_to_end(const std::vector<std::string>& command,
                                     std::string_view input,
                                     const std::function<void(std::string_view)>& take,
                                     std::optional<double> seconds = std::nullopt);

/// The same without input or a limit. Appends its output to `printed`.
ProgramRun run_to_end(const std::vector<std::string>& command, std::string& printed);

}  // namespace amk
