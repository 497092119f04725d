#include <amk/cnf/clause_store.hpp>
#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>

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

std::vector<Lit> IncrementalBound::at_most(Weight bound) {
  if (bound > highest_) {
    throw InputError("the bound " + std::to_string(bound) + " is above the highest, " +
                     std::to_string(highest_));
  }
  if (bound < 0) {
    const Lit impossible = pool_.fresh();
    sink_.add(~impossible);
    return {impossible};
  }
  if (bound / factor_ >= reach_) return {};
  if (!scheme_) {
    scheme_ =
        encoding_.make_bound_scheme(tree_, std::min(highest_ / factor_, reach_ - 1), pool_, sink_);
  }
  return scheme_->at_most(bound / factor_);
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
