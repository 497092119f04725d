#pragma once

#include <amk/cnf/literal.hpp>

#include <vector>

namespace amk {

/// Holds any sum of weights, and any product of two numbers of 64 bits.
__extension__ using Wide = __int128;

/// The weights of the true literals add up to at least `degree`. Weights may be negative or 0, and
/// a variable may repeat.
struct Inequality {
  struct Term {
    Wide weight;
    Lit literal;
  };

  std::vector<Term> terms;
  Wide degree = 0;

  Inequality& add(Wide weight, Lit literal) {
    terms.push_back({weight, literal});
    return *this;
  }

  /// The form in which a proof checker keeps it: weights are positive, and variables are in order
  /// and do not repeat.
  Inequality normalized() const;
  /// Holds exactly where this does not.
  Inequality negated() const;
  /// Says this where `condition` is true, and nothing elsewhere. It is normalized, and the negated
  /// condition then weighs as much as the degree.
  Inequality only_if(Lit condition) const;
};

}  // namespace amk
