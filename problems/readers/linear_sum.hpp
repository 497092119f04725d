#pragma once

#include <amk/problems/model.hpp>
#include <amk/problems/readers/scanner.hpp>

#include <optional>

namespace amk {

bool at_relation(const Scanner& in);
/// Takes `<`, `<=`, `=`, `==`, `>=`, `>`, `!=` or one of their Unicode signs, if it comes next.
std::optional<Relation> accept_relation(Scanner& in);

/// The left side of a constraint as a file has it, with numbers of any length.
class LinearSum {
 public:
  void add(const Number& weight, std::span<const Lit> factors) {
    if (weight.is_large() || weight.decimals > 0)
      exact_weights_.emplace_back(row_.sum.terms.size(), weight);
    row_.sum.add(weight.value, factors);
  }
  void add_constant(const Number& constant) { constants_.push_back(constant); }
  void clear();

  /// `sum relation bound` in whole numbers, as a hard row with no condition, valid until clear().
  GeneralRow& compared(Relation relation, const Number& bound);

  /// Makes the sum the model's objective, or throws a LimitError.
  void optimize(bool maximize, Model& model);

 private:
  void compare_exactly(const Number& stated_bound);
  /// The most that any number has.
  int decimals() const;

  GeneralRow row_;
  /// The true weights of the terms that are large or have decimals, by their index.
  std::vector<std::pair<std::size_t, Number>> exact_weights_;
  std::vector<Number> constants_;
};

}  // namespace amk
