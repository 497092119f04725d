#pragma once

#include <amk/bench/cases/case.hpp>
#include <amk/bench/cases/settings.hpp>

namespace amk {

/// The cases that one verdict compares.
using Cell = std::vector<Case>;

/// The cases that the filter selects, each once, by cell. Throws InputError if there is none.
std::vector<Cell> select_cells(std::vector<Case> cases, const std::string& filter);

/// Runs and checks users' encoder programs, once for all later workers and before any measuring.
void prepare_cases(const std::vector<Cell>& cells, const Limits& limits);

void print_names(const std::vector<Cell>& cells);
std::size_t count_measurements(const std::vector<Cell>& cells, const Settings& settings);

/// The contenders of one replicate in the sequence in which they run. It changes from one
/// replicate to the next, so that a machine's drift hits all alike.
std::vector<const Case*> running_order(const Cell& cell, std::uint64_t seed);

/// Measures one replicate, and holds its answer against the known one.
Record measure_case(const Case& subject, const Limits& limits, std::uint64_t seed);

}  // namespace amk
