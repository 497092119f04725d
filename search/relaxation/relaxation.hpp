#pragma once

#include <amk/search/propagator.hpp>
#include <amk/search/tuning.hpp>
#include <amk/solvers/simplex.hpp>

namespace amk {

/// The objective times `scale`, less whole multiples of rows. This is where floating point ends:
/// whatever the multiples, each solution that extends the values at hand has
///     scale * penalty >= floor + the reduced costs of the true literals in `costs`.
struct DualBound {
  /// 0 if the rows are to contradict each other alone.
  Wide scale = 0;
  std::vector<Multiple> multiples = {};
  Wide floor = 0;
  std::vector<Inequality::Term> costs = {};

  /// What is left for the reduced costs at this penalty. Negative if it cannot be reached.
  Wide room_under(Weight penalty) const { return scale * penalty - floor; }
};

/// The linear relaxation of some rows, under values that come and go. A row joins the program only
/// once a solution breaks it, as most rows of a large model never matter.
class Relaxation {
 public:
  using Status = Simplex::Status;

  /// Borrows the last two. No variable of the rows may have a value yet, and the values that there
  /// are must stay.
  Relaxation(NormalRows rows, std::span<const WeightedLit> objective, const PartialValues& values,
             const Tuning::Branching& tuning);

  /// The given ones, and then the cuts.
  const NormalRows& rows() const { return rows_; }
  /// One for each column.
  std::span<const Var> variables() const { return variables_; }
  void add_cuts(NormalRows cuts);
  /// Takes the rows on which the last solution does not rest out of the program, if they are many.
  void drop_loose_rows();

  /// Under the values as they are now, until no row is broken.
  Status solve(std::uint64_t effort);
  /// For a bound alone. The simplex method has `first_share` of the effort to itself, and then the
  /// barrier method gets a try.
  Status solve_for_duals(std::uint64_t effort, double first_share);
  /// A few steps only, on the rows that the program has. The next call starts where this one did.
  Status look_ahead(int steps);

  /// Of the last solution.
  double penalty() const { return constant_ + cost_unit_ * simplex_.cost(); }
  double value(Lit literal) const {
    const double of_variable = solution_[slot_of(literal)];
    return literal.negative() ? 1 - of_variable : of_variable;
  }
  /// How far the last solution falls short of the row.
  double shortfall(const NormalRow& row) const;
  /// From the duals of the last call, which returned `status`.
  DualBound bound(Status status);
  /// One with a scale of 1. Single steps, in up to so many passes over the rows, win back what
  /// rounding the duals has lost. No variable may have a value.
  DualBound whole_bound(int passes);
  /// The same multiples under the values as they are now.
  void renew(DualBound& bound);

  /// The rows on which the solution rests.
  std::vector<std::size_t> tight_rows() const;
  /// For up to `most` fractional variables: multiples of rows, in parts of `scale`, whose sum has
  /// that variable and no other of the basis.
  std::vector<std::vector<Multiple>> tableau_rows(std::size_t most, Wide scale);

  /// How many numbers it has read since the last call.
  std::uint64_t take_effort() { return std::exchange(effort_, 0) + simplex_.take_effort(); }

 private:
  std::size_t column_of(Lit literal) const {
    return static_cast<std::size_t>(columns_[slot_of(literal)]);
  }
  std::size_t column_for(Lit literal);
  std::vector<double> make_columns(std::span<const WeightedLit> objective);
  void load(std::span<const std::size_t> rows);
  bool load_broken_rows();
  void copy_values();
  Wide take_off(const NormalRow& row, Wide times);
  bool try_step(const NormalRow& row, Wide step);
  std::vector<Multiple> rounded(std::span<const double> multipliers, double scale) const;

  NormalRows rows_;
  const PartialValues& values_;
  const Tuning::Branching& tuning_;
  std::vector<Var> variables_;
  /// By variable.
  std::vector<int> columns_;
  std::vector<double> solution_;
  /// The penalty is this plus the costs of the true columns.
  Weight exact_constant_ = 0;
  std::vector<Weight> costs_;
  double constant_ = 0;
  double cost_unit_ = 1;
  Wide scale_ = 1;
  Simplex simplex_;
  /// The rows in the program, in its order, and the others.
  std::vector<std::size_t> loaded_;
  std::vector<std::size_t> waiting_;
  std::size_t loaded_after_dropping_ = 0;
  /// As the program has them: 0, 1, or 2 for a free column.
  std::vector<std::uint8_t> states_;
  std::optional<Simplex::Basis> basis_to_restore_;
  std::vector<Wide> reduced_costs_;
  std::uint64_t effort_ = 0;
};

/// How far a value is from the nearer of 0 and 1, or 0 if only by an error of rounding.
inline double fraction_of(double value) {
  const double distance = std::min(value, 1 - value);
  return distance > 1e-6 ? distance : 0;
}

}  // namespace amk
