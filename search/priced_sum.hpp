#pragma once

#include <amk/search/search.hpp>

namespace amk {

/// A sum in another form with the same value in every solution of a model: the floor, the weights
/// of the true terms, and a price on what some of the model's rows have in surplus.
struct PricedSum {
  /// The model keeps at least `least` of the literals true. Each one more costs `price`.
  struct Surplus {
    std::vector<Lit> literals;
    Weight least;
    Weight price;
  };

  /// Weights are positive, and no variable repeats.
  std::vector<WeightedLit> terms;
  Weight floor = 0;
  std::vector<Surplus> surpluses = {};
};

/// Takes multiples of the model's clauses, cardinality constraints and equalities off the sum, so
/// that the floor comes near the bound of linear programming. These are the cores that a solver
/// would find one by one, with the weights that it would not. The multiples are found in floating
/// point and applied in exact arithmetic. None if the numbers would grow too large.
/// The search for them takes `work` at most, and stops once the gap to `upper` hardly moves.
std::optional<PricedSum> priced_by_rows(const Model& model, std::span<const WeightedLit> terms,
                                        Weight upper, Work work);

}  // namespace amk
