#pragma once

#include <amk/cnf/assignment.hpp>
#include <amk/cnf/clause_store.hpp>
#include <amk/problems/constraint.hpp>
#include <amk/problems/objective.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace amk {

/// Constraints with their literals in one flat array.
class ConstraintList {
 public:
  /// Copies the literals, which must not be this list's own.
  void add(const Constraint& constraint);
  std::size_t size() const { return entries_.size(); }
  /// Valid until the next add().
  Constraint operator[](std::size_t index) const;
  /// For putting them in another order.
  std::span<Lit> literals_of(std::size_t index);

 private:
  struct Entry {
    std::size_t end;
    std::int64_t at_least;
    std::int64_t at_most;
    std::optional<Lit> guard;
  };

  std::vector<Lit> literals_;
  std::vector<Entry> entries_;
};

/// The same for weighted constraints.
class WeightedList {
 public:
  /// Copies the terms, which must not be this list's own.
  void add(const WeightedConstraint& constraint);
  std::size_t size() const { return entries_.size(); }
  /// Valid until the next add().
  WeightedConstraint operator[](std::size_t index) const;
  /// For putting them in another order.
  std::span<WeightedLit> terms_of(std::size_t index);

 private:
  struct Entry {
    std::size_t end;
    Weight at_least;
    Weight at_most;
    std::optional<Lit> guard;
  };

  std::vector<WeightedLit> terms_;
  std::vector<Entry> entries_;
};

/// Clauses, cardinality constraints and weighted constraints over the variables 1..variables.
struct Model {
  int variables = 0;
  ClauseStore clauses;
  ConstraintList constraints;
  /// Empty if variables go by their numbers; otherwise variable v is called names[v - 1].
  std::vector<std::string> names;
  WeightedList weighted = {};
  /// Encoders and solvers leave it aside: see with_bound().
  std::optional<Objective> objective = std::nullopt;
  /// How many of the last variables are not the modeller's, but stand for a product or for a soft
  /// constraint being broken. They have no names, and are not printed.
  int helpers = 0;
  /// The variables on which a model counter should project, if the file names them.
  std::optional<std::vector<Var>> shown = std::nullopt;
  /// Whether a solution is printed as one string of 0 and 1, as MaxSAT solvers do.
  bool values_as_bits = false;

  int own_variables() const { return variables - helpers; }
};

bool holds(const Constraint& constraint, const Assignment& values);
bool holds(const WeightedConstraint& constraint, const Assignment& values);

/// Says which clause or constraint `values` breaks, if any.
std::optional<std::string> find_violation(const Model& model, const Assignment& values);

/// A model can be large, so it is copied only on purpose.
Model copy_of(const Model& model);

/// The penalty of a solution. A soft constraint costs if it is broken, whatever the value of its
/// helper. 0 without an objective.
Weight penalty_of(const Model& model, const Assignment& values);

/// The model without its objective, whose solutions cost `bound` or better and keep to
/// Objective::max_penalty. Throws an InputError if there is a bound but no objective.
Model with_bound(Model model, std::optional<Weight> bound);

}  // namespace amk
