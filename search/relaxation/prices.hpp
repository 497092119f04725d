#pragma once

#include <amk/search/relaxation/relaxation.hpp>

namespace amk {

/// What the linear relaxation of a flat model, solved once, proves of a sum.
struct Prices {
  /// The bound takes `price` times the row off the sum.
  struct PricedRow {
    NormalRow row;
    Row origin;
    Wide price;
  };

  DualBound bound;
  std::vector<PricedRow> rows = {};
};

struct PriceRequest {
  /// With positive weights, and no variable twice.
  std::span<const WeightedLit> sum;
  /// Which sides of the model's rows may be used.
  std::function<bool(Row, const NormalRow&)> is_wanted;
  /// How many numbers it may read.
  std::uint64_t effort;
  /// Asks for a bound with a scale of 1.
  bool in_whole_numbers = false;
};

/// None if the model is too large for the effort.
std::optional<Prices> find_prices(const Model& model, const PriceRequest& request,
                                  const Tuning& tuning);

}  // namespace amk
