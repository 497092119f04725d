#pragma once

#include <amk/problems/model.hpp>

#include <initializer_list>
#include <unordered_map>

namespace amk::integer {

/// Adds plain rows to a Model. One literal is always true, so that callers need no special case for
/// a constant: clauses and gates fold it away.
class BooleanRows {
 public:
  /// Throws a LimitError once the rows have more than `max_literals`.
  BooleanRows(Model& model, std::uint64_t max_literals);

  /// Further rows go to this model, whose variables must include all that are in use.
  void continue_in(Model& model) { model_ = &model; }

  Lit truth() const { return truth_; }
  Lit constant(bool value) const { return value ? truth_ : ~truth_; }
  Lit fresh();

  void clause(std::span<const Lit> literals);
  void clause(std::initializer_list<Lit> literals) { clause(std::span(literals)); }
  void implies(Lit a, Lit b) { clause({~a, b}); }
  void count(const Constraint& constraint);
  /// Weights are positive, and the bounds within their sum.
  void sum(const WeightedConstraint& constraint);

  /// True exactly when all are. The gate takes `output` as its literal, if that is given.
  Lit all_of(std::vector<Lit> inputs, std::optional<Lit> output = std::nullopt);
  Lit any_of(std::vector<Lit> inputs);
  /// Equal inputs share a gate.
  Lit both(Lit a, Lit b);
  Lit either(Lit a, Lit b) { return ~both(~a, ~b); }

 private:
  void charge(std::size_t literals);

  Model* model_;
  std::uint64_t max_literals_;
  std::uint64_t literals_ = 0;
  Lit truth_;
  std::vector<Lit> kept_;
  std::unordered_map<std::int64_t, Lit> gates_;
};

}  // namespace amk::integer
