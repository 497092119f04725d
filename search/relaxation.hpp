#pragma once

#include <amk/problems/model.hpp>
#include <amk/search/tuning.hpp>
#include <amk/solvers/linear_program.hpp>

#include <functional>

namespace amk {

/// The linear relaxation of "make this sum least": a model's unguarded rows, with each variable
/// anywhere from 0 to 1. Its dual solution gives each row a *price*.
struct Relaxation {
  using RowFilter = std::function<bool(Row, const WeightedConstraint&)>;

  /// Takes the rows that `wanted` accepts. `terms` have positive weights and no variable twice.
  /// With too little `effort` for the model's size it solves nothing, and every price is 0.
  Relaxation(const Model& model, std::span<const WeightedLit> terms, const RowFilter& wanted,
             std::uint64_t effort, const Tuning& tuning);

  /// What a bound on so many terms is worth.
  static std::uint64_t effort_for(std::size_t terms, const Tuning& tuning) {
    return std::min(tuning.relaxation.effort_per_term * terms, tuning.relaxation.most_effort);
  }

  /// Row 0 is the sum, less `constant`.
  LinearProgram program;
  Weight constant = 0;
  /// Of the sum's weights.
  Weight common_factor = 0;
  /// For each column.
  std::vector<Var> variables;
  /// For each row after the first.
  std::vector<Row> origins;
  /// Whether `wanted` took every row.
  bool has_all_rows = true;
  /// As find_duals() gives them.
  std::vector<double> prices;
};

/// The sum, times a scale, plus a whole multiple of each row. This is where floating point ends:
/// whatever the multiples, in every solution
///     scale * sum >= floor() + the sizes of the reduced costs whose costly literal is true.
class RowCombination {
 public:
  /// Rounds the prices to whole parts of `scale`. None if the numbers could pass 128 bits.
  static std::optional<RowCombination> of(const Relaxation& relaxation, Weight scale);

  /// Changes a row's multiple if that raises the floor.
  bool try_step(std::size_t row, int step);

  /// Of each row. The first is the scale, or 0 if the rows are to contradict each other alone.
  const std::vector<Wide>& multiples() const { return multiples_; }
  Wide floor() const;
  /// Calls `visit(size, costly literal)` for each reduced cost that is not 0.
  void for_each_cost(const std::function<void(Wide, Lit)>& visit) const;

 private:
  explicit RowCombination(const Relaxation& relaxation);
  void add(std::size_t row, Wide multiple);
  Wide charge(std::size_t row, Wide multiple) const;

  const Relaxation& relaxation_;
  std::vector<Wide> multiples_;
  std::vector<Wide> costs_;
};

}  // namespace amk
