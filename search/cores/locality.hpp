#pragma once

#include <amk/encoders/weighted/incremental/sum_tree.hpp>
#include <amk/problems/model.hpp>
#include <amk/search/tuning.hpp>

#include <unordered_map>

namespace amk {

/// A path from the root of a binary tree, in the leading bits. The longer the start that two places
/// share, the closer they are.
using Place = std::uint64_t;

struct PlacedPart {
  Place place;
  SumPart part;
};

/// Adds up first what lies closest.
SumTree tree_by_place(std::vector<PlacedPart> parts);

/// Where the literals of a sum lie among a model's short clauses and constraints.
///
/// Variables are paired with the neighbour to which they are most tied, then the pairs are paired,
/// and so on: the coarsening step of a graph partitioner. The order in which the literals were
/// given is kept if it is nearly as good, since a modeller's order often holds more than the graph.
class Locality {
 public:
  /// Takes time in proportion to the model.
  Locality(const Model& model, std::span<const WeightedLit> terms, const Tuning::Locality& tuning);

  /// 0 for a literal that is not of the sum.
  Place place(Lit literal) const;
  bool keeps_given_order() const { return keeps_given_order_; }

 private:
  std::unordered_map<int, Place> places_;
  bool keeps_given_order_ = true;
};

}  // namespace amk
