#pragma once

#include <amk/cnf/assignment.hpp>
#include <amk/cnf/clause_store.hpp>
#include <amk/problems/constraint.hpp>
#include <amk/problems/integer/integer_model.hpp>
#include <amk/problems/objective.hpp>
#include <amk/problems/row_list.hpp>
#include <amk/problems/row_table.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace amk {

/// Clauses that may be broken, each with the weight by which that makes the cost worse.
struct SoftClauses {
  ClauseStore clauses;
  std::vector<Weight> weights;
};

/// A row of the file has a continuous variable, which is whole only while an equality holds.
struct WholeBy {
  /// Or 0, if the variable's own bounds allow no whole value.
  std::uint64_t line;
  std::uint64_t equality_line;
  friend auto operator<=>(const WholeBy&, const WholeBy&) = default;
};

/// A statement of the file that became several rows, which an answer names as one.
struct SplitStatement {
  struct Range {
    std::size_t first;
    std::size_t end;
  };

  /// By their ids, and by their places among the integer rows.
  Range rows;
  Range integer_rows;
  std::uint64_t line;
  std::string text;
};

/// What the user stated, over the variables 1..variables, and nothing else.
///
/// Clauses, cardinality constraints and weighted constraints are the *plain* rows, which encoders
/// take. FlatModel lowers all else to those. A model may be filled through its lists, or by the
/// functions below, which also raise `variables`, check the limits and note each row's source.
struct Model {
  int variables = 0;
  ClauseStore clauses;
  RowList<Constraint, Lit> constraints;
  /// Variable v is called names[v - 1]. Empty if variables go by their numbers.
  std::vector<std::string> names;
  RowList<WeightedConstraint, WeightedLit> weighted = {};
  SoftClauses soft = {};
  std::vector<GeneralRow> general = {};
  RowTable rows = {};
  IntegerModel integers = {};

  /// There is one, perhaps of no terms, if there are soft rows, a top or a bound. Encoders leave it
  /// aside.
  std::optional<Objective> objective = std::nullopt;
  /// Costs count in units of 10^-decimals, as do `top`, `bound` and the weights of soft rows.
  int decimals = 0;
  /// A solution must cost less, as under WBO's `soft: TOP`. A profit counts as a negative cost.
  std::optional<Weight> top = std::nullopt;
  /// A solution must cost this or better.
  std::optional<Weight> bound = std::nullopt;
  /// Whether any solution will do, though there is an objective. See with_bound().
  bool is_decision = false;
  /// Only in a flat model: the row that says `bound` or `top`, over the objective's terms.
  std::optional<Row> bound_row = std::nullopt;

  /// Sums without their signs. The objective and the soft rows share one limit.
  struct CostSizes {
    Weight objective = 0;
    Weight soft_rows = 0;
    Weight negative_soft_rows = 0;
  } cost_sizes = {};

  /// The variables on which a model counter should project, if the file names them.
  std::optional<std::vector<Var>> shown = std::nullopt;
  /// Whether the file says `c ind` for them, which older counters know, and not `c p show`.
  bool shown_as_ind = false;
  /// Whether a solution is printed as one string of 0 and 1, as MaxSAT solvers do.
  bool values_as_bits = false;
  /// Sorted.
  std::vector<WholeBy> whole_by = {};
  /// In the order of the file.
  std::vector<SplitStatement> split_statements = {};

  void add_clause(std::span<const Lit> clause, const RowSource& source = {});
  void add_soft_clause(Weight weight, std::span<const Lit> clause, const RowSource& source = {});
  void add(const Constraint& constraint, const RowSource& source = {});
  /// These two file the row under its simplest kind: weights that are equal up to their sign give
  /// a clause or a cardinality constraint. With a guard it must hold only where that is true.
  void add(const Linear& constraint, std::optional<Lit> guard = {}, const RowSource& source = {});
  void add(const GeneralRow& row, const RowSource& source = {});

  /// Each replaces the objective before it. Soft rows count as well.
  void minimize(const Polynomial& sum, Weight constant = 0);
  void maximize(const Polynomial& sum, Weight constant = 0);
  void optimize(IntegerObjective goal);

  /// Whether the best solution is asked for.
  bool optimizes() const { return objective && !is_decision; }

  RowCounts row_counts() const {
    return {clauses.clauses(), constraints.size(), weighted.size(), soft.weights.size(),
            general.size()};
  }
  RowId id_of(Row row) const { return rows.id_of(row, row_counts()); }
  Row row_of(RowId id) const { return rows.row_of(id, row_counts()); }
};

/// Files a constraint whose relation is not `!=` as a plain row, and notes nothing else.
Row add_plain(Model& model, const Linear& constraint, std::optional<Lit> guard);

bool holds(const Constraint& constraint, const Assignment& values);
bool holds(const WeightedConstraint& constraint, const Assignment& values);
bool holds(const GeneralRow& row, const Assignment& values);

/// Says what `values` breaks, if anything: a hard row, the top cost or the bound.
std::optional<std::string> find_violation(const Model& model, const Assignment& values);

/// The penalty of a solution. A soft row counts if it is broken, whatever the value of its helper
/// in a flat model. 0 without an objective.
Weight penalty_of(const Model& model, const Assignment& solution);
/// The same solution of a flat model with no helper true that a soft row does not need.
Assignment with_least_relaxations(const Model& model, Assignment values);
/// With the integers' part, which the penalty leaves out.
Weight cost_of(const Model& model, const Assignment& values);
/// No solution is better, by the objective and the domains alone.
Weight best_conceivable_cost(const Model& model);

/// The model as a decision: is there a solution, and one that costs `bound` or better? Throws an
/// InputError if there is a bound but no objective.
Model with_bound(Model model, std::optional<Weight> bound);

}  // namespace amk
