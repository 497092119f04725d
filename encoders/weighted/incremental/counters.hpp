#pragma once

#include <amk/encoders/cardinality/proof/meanings.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>

namespace amk {

/// Numbers in unary, made of one another, whose digits get clauses only when they are asked for
/// (Martins, Joshi, Manquinho and Lynce 2014). Asking for digit k of n defines, in each subtree,
/// just the window of digits that can bear on it.
class Counters {
 public:
  using Id = std::size_t;

  /// The pool and the sink must outlive the counters.
  Counters(VariablePool& pool, ClauseSink& sink)
      : pool_(pool), meanings_(Meanings::before(sink)), sink_(meanings_ ? *meanings_ : sink) {}

  /// The part's value, where all from `cap` up count as `cap`. With no terms it is 0.
  Id given(const SumPart& part, Weight cap = max_weight_sum);
  Id sum(Id a, Id b);
  /// Rounded down. In the bound of a proof it takes the place of `unit` times the number.
  Id half(Id number, Weight unit);
  /// The tree's sum, where a part counts as `cap` at most.
  Id sum(const SumTree& tree, Weight cap);

  Weight most(Id number) const { return numbers_[number].most; }
  /// A literal that the clauses make true if the number is `value` or more, from 1 to most().
  Lit at_least(Id number, Weight value);
  /// No fewer than the clauses that at_least() writes for all values from `low` to `high`.
  std::uint64_t clauses_for(Id number, Weight low, Weight high) const;

  /// Null unless the sink has a proof, which the others need too.
  Meanings* meanings() const { return meanings_.get(); }
  Subtotal subtotal(Id number) const { return numbers_[number].subtotal; }
  /// After at_least(): that its literal says just that of the sum of the number's terms. Exclusive
  /// parts must have equal weights.
  Proof::Definition definition(Id number, Weight value);

 private:
  struct Number {
    enum class Kind { given, sum, half };

    Kind kind;
    Weight most;
    Id a = 0;
    Id b = 0;
    Subtotal subtotal = {};
    std::vector<WeightedLit> steps = {};
    /// Of a sum: the digits from `first` up, as DIMACS numbers; 0 where one has no clauses yet.
    std::vector<int> digits = {};
    Weight first = 0;
  };

  Id add(Number number);
  Lit digit(Id number, Weight value) const;
  void define(Id number, Weight low, Weight high);
  void define_digit(const Number& number, Weight value, Lit result);

  VariablePool& pool_;
  std::unique_ptr<Meanings> meanings_;
  ClauseSink& sink_;
  std::vector<Number> numbers_;
};

}  // namespace amk
