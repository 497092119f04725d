#pragma once

#include <amk/problems/model.hpp>
#include <amk/search/context.hpp>

namespace amk {

/// A sum in another form with the same value in every solution of a model: the floor, the weights
/// of the true terms, and a price on what some of the model's rows have in surplus.
struct PricedSum {
  /// The model keeps at least `least` of the literals true. Each one more costs `price`.
  struct Surplus {
    std::vector<Lit> literals;
    Weight least;
    Weight price;
    /// Under a proof: that they do.
    Proof::Id certified = 0;
  };

  /// Weights are positive, and no variable repeats.
  std::vector<WeightedLit> terms;
  Weight floor = 0;
  std::vector<Surplus> surpluses = {};
  /// Under a proof: the priced equalities, added up.
  Proof::Id equalities = 0;
};

/// Takes multiples of the model's rows off a sum, so that the floor comes near the bound of linear
/// programming. These are the cores that a solver would find one by one, with the weights that it
/// would not. None if the model or the numbers are too large.
std::optional<PricedSum> priced_by_rows(const Model& model, std::span<const WeightedLit> terms,
                                        const Context& context);

}  // namespace amk
