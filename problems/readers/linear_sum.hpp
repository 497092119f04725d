#pragma once

#include <amk/problems/model_builder.hpp>
#include <amk/problems/readers/scanner.hpp>

#include <optional>

namespace amk {

bool at_relation(const Scanner& in);
/// Takes `<`, `<=`, `=`, `==`, `>=`, `>`, `!=` or one of their Unicode signs, if it comes next.
std::optional<Relation> accept_relation(Scanner& in);

/// The left side of a constraint as a file has it, with numbers of any length.
class LinearSum {
 public:
  void add(const Number& weight, Lit literal) {
    if (weight.is_large()) large_weights_.emplace_back(terms_.size(), weight);
    terms_.push_back({weight.value, literal});
  }
  void add_constant(const Number& constant) { constants_.push_back(constant); }
  void clear();

  /// `sum relation bound` in numbers that the builder takes, valid until the sum changes.
  /// Large numbers may add helpers to the builder.
  Linear compared(Relation relation, const Number& bound, ModelBuilder& builder);

  /// Makes the sum the builder's objective, or throws a LimitError.
  void optimize(bool maximize, ModelBuilder& builder) const;

 private:
  /// compared() in exact arithmetic. It rewrites the terms. See large_numbers.cpp.
  Linear narrowed(Relation relation, const Number& bound, ModelBuilder& builder);

  std::vector<WeightedLit> terms_;
  /// The true weights of some terms, by their index.
  std::vector<std::pair<std::size_t, Number>> large_weights_;
  std::vector<Number> constants_;
};

}  // namespace amk
