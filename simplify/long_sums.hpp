#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/model.hpp>
#include <amk/search/tuning.hpp>

namespace amk {

/// Positive weights, no variable twice, and a sum of `bound` or less.
struct BoundedSum {
  std::vector<WeightedLit> terms;
  Weight bound;
  /// Which bound of the constraint it says, and what that was divided by.
  bool is_upper;
  Weight factor;
};

/// One for each bound that can be broken; none if the constraint can never hold.
std::vector<BoundedSum> sides_of(const WeightedConstraint& constraint);

/// Derives one of them from the constraint, which the checker holds.
Proof::Id certify_side(Proof& proof, const WeightedConstraint& constraint, const BoundedSum& side);

/// The objective's bound if it is long, and the few constraints that stand out by their length.
std::vector<Row> find_long_sums(const Model& model, bool weighted_too, const Tuning::Probe& tuning);

}  // namespace amk
