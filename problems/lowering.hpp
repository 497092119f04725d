#pragma once

#include <amk/problems/model.hpp>
#include <amk/problems/name_table.hpp>

namespace amk {

/// Says with plain rows and helper variables what encoders do not take. Helpers follow the flat
/// model's variables, and a solution of the stated model fixes their values.
class Lowering {
 public:
  explicit Lowering(Model& flat) : flat_(flat) {}

  /// Throws a LimitError past the limit on a model's variables.
  Lit new_helper();
  /// With a guard, the constraint must hold only where that is true.
  void add(const Linear& constraint, std::optional<Lit> guard = std::nullopt);
  /// A literal that is true exactly where the constraint holds.
  Lit reified(const Linear& constraint);
  /// A literal that is true exactly where all factors are. Equal products share it.
  Lit product(std::span<const Lit> factors);
  /// The sum over such literals.
  std::vector<WeightedLit> linearized(const Polynomial& sum);

  /// A row with long numbers as a constraint within the limit, given the helpers that this adds.
  /// `terms` come as the row's linearized sum, and leave as the constraint's. See carries.cpp.
  Linear shortened(const GeneralRow& row, std::vector<WeightedLit>& terms);

 private:
  Model& flat_;
  /// A product's name is the bytes of its sorted factors. Its rank leads to its helper.
  NameTable product_names_;
  std::vector<Lit> products_;
  std::vector<Lit> factors_;
};

}  // namespace amk
