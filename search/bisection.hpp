#pragma once

#include <amk/problems/model.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// Minimises a penalty that is one number: in the order encoding, or in digits of it. A bound on
/// such a penalty is a clause for each digit, so the search needs no counter, and may try any
/// bound.
class Bisection {
 public:
  /// None unless the model's clauses of two literals show that the terms are such a number.
  static std::optional<Bisection> of(const Model& model, std::span<const WeightedLit> terms);

  /// Returns when the search is over.
  void run(Search& search) const;

 private:
  /// Each literal implies the one before it, and has the digit's value where it is the last true.
  using Digit = std::vector<WeightedLit>;

  std::pair<Lit, Proof::Id> at_most(Weight bound, Search& search) const;

  /// The lowest first.
  std::vector<Digit> digits_;
  std::span<const WeightedLit> terms_;
};

}  // namespace amk
