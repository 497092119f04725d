#include <amk/cnf/clause_store.hpp>
#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/problems/inequalities.hpp>

namespace amk {

IncrementalBound::IncrementalBound(const IncrementalEncoding& encoding, SumTree tree,
                                   Weight highest, VariablePool& pool, ClauseSink& sink)
    : encoding_(find_incremental_encoding(encoding.name)),
      factor_(tree.common_factor()),
      tree_(factor_ == 1 ? std::move(tree) : tree.divided(factor_)),
      reach_(tree_.reach()),
      highest_(highest),
      pool_(pool),
      sink_(sink) {}

IncrementalBound::IncrementalBound(IncrementalBound&&) noexcept = default;
IncrementalBound::~IncrementalBound() = default;

std::vector<Lit> IncrementalBound::at_most(Weight bound, Proof::Id bounded) {
  if (bound > highest_) {
    throw InputError("the bound " + std::to_string(bound) + " is above the highest, " +
                     std::to_string(highest_));
  }
  Proof* const proof = sink_.proof();
  if (bound < 0) {
    const Lit impossible = pool_.fresh();
    if (proof != nullptr) {
      certify(bound, bounded);
      for (const Lit unit : {impossible, ~impossible}) proof->propagated({&unit, 1});
    }
    sink_.add(~impossible);
    return {impossible};
  }
  if (bound / factor_ >= reach_) return {};
  if (!scheme_) {
    scheme_ =
        encoding_.make_bound_scheme(tree_, std::min(highest_ / factor_, reach_ - 1), pool_, sink_);
  }
  if (proof == nullptr) return scheme_->at_most(bound / factor_, 0);
  require_certified(encoding_);
  const Proof::Id divided = certify(bound, bounded);
  std::vector<Lit> literals = scheme_->at_most(bound / factor_, divided);
  proof->erase(divided);
  return literals;
}

/// The bound on the tree as it is divided.
Proof::Id IncrementalBound::certify(Weight bound, Proof::Id bounded) const {
  Proof& proof = *sink_.proof();
  std::vector<WeightedLit> terms = tree_.terms();
  for (WeightedLit& term : terms) term.weight *= factor_;
  const Inequality side = at_most_side(sum_at_most(bound, terms));
  const Proof::Id id = bounded != 0 ? proof.implied(side, bounded) : recall_side(proof, side);
  const Proof::Id divided = proof.derive(Proof::Sum(id).divide(factor_));
  proof.erase(id);
  return divided;
}

std::uint64_t IncrementalBound::clauses_for(const IncrementalEncoding& encoding,
                                            const SumTree& tree, Weight lowest, Weight highest,
                                            std::uint64_t limit) {
  lowest = std::max<Weight>(lowest, 0);
  highest = std::min(highest, tree.reach() - 1);
  if (lowest > highest) return 1;
  const Weight factor = tree.common_factor();
  const SumTree reduced = tree.divided(factor);
  // What a scheme writes for its leaves is linear in the sum, so it is simply written and counted.
  VariablePool scratch_pool;
  ClauseStore leaves;
  const auto scheme = find_incremental_encoding(encoding.name)
                          .make_bound_scheme(reduced, highest / factor, scratch_pool, leaves);
  const std::uint64_t above_leaves = scheme->clauses_for(lowest / factor, highest / factor, limit);
  return saturating_add(leaves.clauses(), above_leaves);
}

}  // namespace amk
