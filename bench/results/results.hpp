#pragma once

// The results files of docs/results.md.

#include <amk/bench/cases/schedule.hpp>
#include <amk/bench/results/json.hpp>

#include <filesystem>

namespace amk {

inline constexpr int results_format = 1;

std::string host_name();

/// The machine, the build, the settings and the cells' solvers.
Json make_context(const Settings& settings, const std::vector<Cell>& cells = {});
void add_solver(Json& context, const SolverSpec& solver);

Json make_row(const Case& subject, const Record& measurement, const Settings& settings,
              int replicate);

/// Relabels as `wrong` each `unsat` on a problem for which another row found a checked solution.
void relabel_refuted(std::vector<Json>& rows);

/// Relabels likewise, and tells on standard error of all faults, and of a machine that was busy.
/// Returns whether there were faults.
bool report_faults(std::vector<Json>& rows);

/// One row a line, so that files compare well.
std::string results_as_json(const Json& context, const std::vector<Json>& rows);
std::string results_as_csv(const std::vector<Json>& rows);

}  // namespace amk
