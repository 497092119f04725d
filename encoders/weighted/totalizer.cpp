// Totalizer: Martins, Joshi, Manquinho and Lynce, "Incremental cardinality
// constraints for MaxSAT" (2014). Arc-consistent; O(nk) clauses for a bound k, written on demand.
// Each node holds its sum in unary, so a weight w takes w digits: it is for small weights.

#include <amk/encoders/weighted/incremental/counters.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>

namespace amk::weighted {
namespace {

class Totalizer final : public BoundScheme {
 public:
  Totalizer(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : counters_(pool, sink), total_(counters_.sum(tree, highest + 1)) {}

  std::uint64_t clauses_for(Weight lowest, Weight highest, std::uint64_t /*limit*/) override {
    return counters_.clauses_for(total_, lowest + 1, highest + 1);
  }
  std::vector<Lit> at_most(Weight bound, Proof::Id bounded) override {
    const Lit holds = ~counters_.at_least(total_, bound + 1);
    if (Meanings* const meanings = counters_.meanings()) {
      meanings->tighten(counters_.subtotal(total_), bound, bounded);
      meanings->derive({&holds, 1});
    }
    return {holds};
  }

 private:
  Counters counters_;
  Counters::Id total_;
};

}  // namespace

extern constexpr WeightedEncoding totalizer{"Totalizer", true, "Martins et al. 2014", nullptr,
                                            make_bound_scheme<Totalizer>};

}  // namespace amk::weighted
