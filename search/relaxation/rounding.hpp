#pragma once

#include <amk/search/relaxation/relaxation.hpp>

namespace amk {

/// Mixed-integer rounding (Nemhauser and Wolsey 1990) of a sum of rows. Of a row of the tableau it
/// gives Gomory's cut, and of a single knapsack a lifted cover.
///
/// With a slack for each row, the sum is an equation a.z = b over whole numbers z >= 0. Let
/// b = divisor * (q - 1) + r, and let p be a / divisor, rounded down where that leaves a remainder
/// c < r, and else up, with c = 0. Either p.z >= q, or the remainders make up what is missing; so
///     r * p.z + c.z >= r * q.
class Rounding {
 public:
  /// Multiples may be negative. Of each variable, z is the literal that the sum weighs positively,
  /// or its negation if that literal's value is above `threshold`. Borrows the relaxation.
  Rounding(const Relaxation& relaxation, std::vector<Multiple> multiples, Wide divisor,
           double threshold);

  /// With weights that floating point can hold. None if there is nothing to round.
  std::optional<NormalRow> cut() const;
  /// Derives cut().
  Proof::Id prove(Proof& proof) const;

 private:
  struct Part {
    Wide whole;
    /// If positive, the remainder; if negative, what rounding up has added.
    Wide rest;
  };
  Part split(Wide weight) const;
  Wide rounded(Wide weight) const;
  Inequality exact_cut() const;
  Inequality shortened(Inequality cut, Proof::Sum* sum) const;

  const Relaxation* relaxation_;
  std::vector<Multiple> multiples_;
  Wide divisor_;
  std::vector<Inequality::Term> terms_;
  Wide quotient_ = 0;
  Wide remainder_ = 0;
};

}  // namespace amk
