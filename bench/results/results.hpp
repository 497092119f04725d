#pragma once

// The results files of docs/results.md.

#include <amk/bench/cases/schedule.hpp>

#include <nlohmann/json.hpp>

#include <filesystem>

namespace amk {

using Json = nlohmann::ordered_json;

inline constexpr int results_format = 1;

std::string host_name();

/// The machine, the build, the settings and its solvers.
Json make_context(const Settings& settings, const std::vector<Cell>& cells);

Json make_row(const Case& subject, const Record& measurement, const Settings& settings,
              int replicate);

/// JSON on one line. Bytes that are not UTF-8, as in a solver's message, are replaced.
std::string to_text(const Json& value);

/// Relabels as `wrong` each `unsat` on a problem for which another row found a checked solution.
/// Returns whether any row is now `wrong`.
bool has_wrong_answer(std::vector<Json>& rows);

/// Relabels likewise, tells of all faults on standard error, and returns whether there were any.
bool report_faults(std::vector<Json>& rows);

/// Warns on standard error if the runs spent much of their time waiting for a processor.
void warn_of_contention(const std::vector<Json>& rows);

/// One row a line, so that files compare well.
std::string results_as_json(const Json& context, const std::vector<Json>& rows);
std::string results_as_csv(const std::vector<Json>& rows);

}  // namespace amk
