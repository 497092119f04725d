#pragma once

#include <amk/search/linear_search.hpp>
#include <amk/search/local/local_search.hpp>
#include <amk/search/relaxation/branch_and_cut.hpp>

namespace amk {

/// What works on the rows themselves, and so can start before the formula is built.
struct HeadStart {
  std::optional<LocalSearch> local;
  std::optional<BranchAndCut> tree;
  std::optional<Assignment> best;
};

/// What a strategy works with.
struct Optimization {
  Search& search;
  const Model& model;
  /// Of the objective.
  const std::vector<WeightedLit>& terms;
  const AtMostOneGroups& groups;
  const Locality& locality;
  HeadStart& head_start;
  /// Null to choose by size.
  const IncrementalEncoding* objective_encoding;
  std::uint64_t max_clauses;
  /// Integer rows that are not linear become many short clauses, whose relaxation is slow and says
  /// little.
  bool suits_relaxation;

  RewrittenSum rewritable(const PricedSum& start) const {
    RewrittenSum sum(start, search, groups, locality);
    sum.use_groups();
    return sum;
  }
  LinearSearch linear_search_on(RewrittenSum& sum) const {
    return {search, sum, objective_encoding, max_clauses};
  }
};

/// One way to close the gap between the bounds.
struct Strategy {
  std::string_view name;
  std::string_view summary;
  /// Cores come only from an incremental solver.
  bool needs_cores;
  bool bounds_objective;
  bool has_head_start;
  /// Returns when the search is over.
  void (*run)(const Optimization&);
};

/// The table that the programs and the tests read. The first is the default.
std::span<const Strategy> strategies();

/// Matches in any letter case. Throws an InputError that lists the choices.
const Strategy& find_strategy(std::string_view name);

}  // namespace amk
