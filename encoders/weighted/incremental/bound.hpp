#pragma once

#include <amk/cnf/formula_size.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>

namespace amk {

/// Upper bounds on one sum, in any sequence. Its clauses only define new variables, so they rule
/// out no solution: a bound is a few literals to assume.
class IncrementalBound {
 public:
  /// No bound will be above `highest`; a low one makes some encodings much smaller. The pool must
  /// be above the tree's variables. It and the sink must outlive this.
  IncrementalBound(const IncrementalEncoding& encoding, SumTree tree, Weight highest,
                   VariablePool& pool, ClauseSink& sink);
  IncrementalBound(IncrementalBound&&) noexcept;
  ~IncrementalBound();

  /// Writes what the bound still needs, and returns literals that together say "the sum is `bound`
  /// or less". If no looser bound is to follow, the last of them may be added as a unit clause.
  ///
  /// If the sink has a proof, the bound must be known to hold, and the literals are derived as
  /// units. Step `bounded` must imply it by weakening; with none, the proof must hold it as a row.
  std::vector<Lit> at_most(Weight bound, Proof::Id bounded = 0);

  /// No fewer than the clauses that the sum needs for bounds from `lowest` to `highest`; each after
  /// the first may add a few more. Stops counting past `limit`, and so is quick whatever the size.
  static std::uint64_t clauses_for(const IncrementalEncoding& encoding, const SumTree& tree,
                                   Weight lowest, Weight highest, std::uint64_t limit);

 private:
  Proof::Id certify(Weight bound, Proof::Id bounded) const;

  const IncrementalEncoding& encoding_;
  Weight factor_;
  SumTree tree_;
  Weight reach_;
  Weight highest_;
  VariablePool& pool_;
  ClauseSink& sink_;
  std::unique_ptr<weighted::BoundScheme> scheme_;
};

}  // namespace amk
