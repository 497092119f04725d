#pragma once

#include <amk/bench/results/results.hpp>

#include <unistd.h>

namespace amk {

enum class Format { console, json, csv };

/// Google Benchmark's flags for output. The reporters are ours, so these are too.
struct OutputFlags {
  std::string file;
  Format file_format = Format::json;
  Format screen_format = Format::console;

  bool tabular = false;
  bool display_aggregates = false;
  bool report_aggregates = false;
  bool color = isatty(STDOUT_FILENO) != 0;
  Json context = Json::object();

  void declare(Command& command);
};

/// The library takes each flag's default from the variable of its name in capitals.
std::vector<std::string> flags_from_environment();

/// A user may relabel a run, as with its commit, but not misstate how it was measured.
void add_users_context(Json& context, const Json& pairs);

}  // namespace amk
