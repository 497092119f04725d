#pragma once

#include <amk/search/context.hpp>
#include <amk/search/relaxation.hpp>

namespace amk {

/// What follows from a bound on a sum when each row, times its price, is added to it (Glover's
/// surrogate constraint, 1968). That leaves each literal its reduced cost, and leaves of the bound
/// only its gap to the relaxation. Clause learning does not find such sums by itself.
struct Consequences {
  /// Literals that are true, as their negations cost more than the gap. Sorted.
  std::vector<Lit> fixed;
  /// These add up to at most `bound`, which is negative if there is no solution.
  std::vector<WeightedLit> terms;
  Weight bound = 0;
  /// The rows that were added.
  std::vector<Row> rows = {};
  /// The gap, as a share of the sum's bound.
  double gap_share = 1;

  bool empty() const { return fixed.empty() && terms.empty() && bound >= 0; }
};

/// Of "the relaxation's sum is at most `bound`". Empty unless the gap is much less than the bound.
/// Under a proof it derives them from what `certify_bound` derives.
Consequences consequences_of(const Model& model, const Relaxation& relaxation, Weight bound,
                             const Context& context,
                             const std::function<Proof::Id()>& certify_bound);

}  // namespace amk
