#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/problems/linear.hpp>
#include <amk/problems/model.hpp>
#include <amk/problems/name_table.hpp>

#include <string_view>

namespace amk {

/// The refusal of weights past max_weight_sum. `owner` is "constraint" or "objective".
LimitError weight_limit_error(std::string_view owner);

/// Makes a Model of what a modeller writes. It files each constraint under its simplest kind, and
/// adds the helper variables. Weights past max_weight_sum are refused with a LimitError.
///
///     ModelBuilder builder;
///     builder.add({terms, Relation::at_most, 8});
///     builder.maximize(profits);
///     const Model model = builder.finish();
class ModelBuilder {
 public:
  /// Until finish(), helpers are numbered above this, so the modeller's variables may not be.
  static constexpr int max_own_variable = 1 << 30;

  ModelBuilder() = default;
  /// Goes on from a finished model. Its objective counts as soft constraints if it had any.
  explicit ModelBuilder(const Model& model);

  /// Whether add() takes these terms: all of one size, or within max_weight_sum.
  static bool can_take(std::span<const WeightedLit> terms);

  /// The model has at least the variables 1..count, used or not.
  void declare_variables(int count);
  /// The highest of the modeller's variables so far.
  int variables() const { return model_.variables; }
  int helpers() const { return model_.helpers; }

  void add_clause(std::span<const Lit> clause);
  void add(const Constraint& constraint);
  void add_as_written(const WeightedConstraint& constraint);
  /// Weights that are equal up to their sign give a clause or a cardinality constraint. With a
  /// guard, the constraint holds only when that is true.
  void add(const Linear& constraint, std::optional<Lit> guard = std::nullopt);

  /// A literal that is true exactly when all factors are. Equal products share it.
  Lit product(std::span<const Lit> factors);
  /// A literal that is true exactly when the constraint holds.
  Lit reified(const Linear& constraint);
  /// A helper that the caller's own constraints define.
  Lit new_helper();

  /// Breaking the clause makes the cost worse by `weight`, which may be negative.
  void add_soft_clause(Weight weight, std::span<const Lit> clause);
  void add_soft(Weight weight, const Linear& constraint);

  /// Either replaces the objective before it. Soft constraints count as well.
  void minimize(std::span<const WeightedLit> terms, Weight constant = 0);
  void maximize(std::span<const WeightedLit> terms, Weight constant = 0);
  /// A solution's cost must be strictly better than `top`.
  void require_better_than(Weight top);

  /// Moves the helpers to just after the modeller's variables.
  Model finish() const&;
  /// The same, with no copy where there are no helpers.
  Model finish() &&;

 private:
  /// Part of the cost. `size` adds up the absolute values of all its numbers.
  struct Cost {
    std::vector<WeightedLit> terms;
    Weight constant = 0;
    Weight size = 0;
  };

  void note(Lit literal);
  void note(std::span<const Lit> literals);
  void note(std::span<const WeightedLit> terms);
  std::optional<Constraint> as_count(const Linear& constraint);
  void add_unequal(const Linear& constraint, std::optional<Lit> guard);
  void count_soft_weight(Weight weight);
  void charge_clause(Weight weight);
  Lit new_relaxation(Weight weight);
  void set_objective(std::span<const WeightedLit> terms, Weight constant, bool maximize);
  Objective objective() const;
  Model completed(Model model) const;

  /// Its `variables` leave out the helpers until finish().
  Model model_;
  /// A product's name is the bytes of its sorted factors. Its rank leads to its helper.
  NameTable product_names_;
  std::vector<Lit> products_;

  bool has_objective_ = false;
  bool maximize_ = false;
  Cost stated_;
  Cost soft_;
  std::vector<Var> relaxations_;
  std::optional<Weight> top_;

  /// Scratch space.
  std::vector<Lit> literals_;
  std::vector<Lit> factors_;
};

}  // namespace amk
