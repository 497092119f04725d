#pragma once

#include <amk/encoders/weighted/incremental/sum_tree.hpp>

namespace amk {

/// Numbers in unary, made of one another, whose digits get clauses only when they are asked for
/// (Martins, Joshi, Manquinho and Lynce 2014). Asking for digit k of n defines, in each subtree,
/// just the window of digits that can bear on it.
class Counters {
 public:
  using Id = std::size_t;

  /// The pool and the sink must outlive the counters.
  Counters(VariablePool& pool, ClauseSink& sink) : pool_(pool), sink_(sink) {}

  /// A number that is in unary already. With no steps it is 0.
  Id given(Steps steps);
  Id sum(Id a, Id b);
  /// Rounded down.
  Id half(Id number);
  /// The tree's sum, where a part counts as `cap` at most.
  Id sum(const SumTree& tree, Weight cap);

  Weight most(Id number) const { return numbers_[number].most; }
  /// A literal that the clauses make true if the number is `value` or more, from 1 to most().
  Lit at_least(Id number, Weight value);
  /// No fewer than the clauses that at_least() writes for all values from `low` to `high`.
  std::uint64_t clauses_for(Id number, Weight low, Weight high) const;

 private:
  struct Number {
    enum class Kind { given, sum, half };

    Kind kind;
    Weight most;
    Id a = 0;
    Id b = 0;
    Steps steps = {};
    /// Of a sum: the digits from `first` up, as DIMACS numbers; 0 where one has no clauses yet.
    std::vector<int> digits = {};
    Weight first = 0;
  };

  Id add(Number number);
  Lit digit(Id number, Weight value) const;
  void define(Id number, Weight low, Weight high);
  void define_digit(const Number& number, Weight value, Lit result);

  VariablePool& pool_;
  ClauseSink& sink_;
  std::vector<Number> numbers_;
};

}  // namespace amk
