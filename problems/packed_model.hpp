#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// A flat model without the gaps in its numbers, each of which would cost a solver a variable's
/// memory.
class PackedModel {
 public:
  /// Borrows the original, and copies it only if most of many variables are unused.
  explicit PackedModel(const Model& original);

  const Model& model() const { return packed_ ? *packed_ : original_; }
  bool is_packed() const { return packed_.has_value(); }
  /// The original number of each variable, if it is packed.
  std::span<const int> original_numbers() const { return used_; }
  /// A literal of the original under the numbers of model(), unless its variable is left out.
  std::optional<Lit> pack(Lit literal) const;
  /// The same for a model over the variables that are kept.
  Model pack(Model model) const;
  /// A literal of a formula of model() under the original's numbers. New variables follow those.
  Lit unpack(Lit literal) const;
  /// A solution of model() under the original's numbers. Unused variables are false.
  Assignment unpack(const Assignment& values) const;

 private:
  const Model& original_;
  std::optional<Model> packed_;
  /// The original numbers in use, ascending.
  std::vector<int> used_;
};

}  // namespace amk
