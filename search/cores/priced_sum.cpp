#include <amk/search/cores/priced_sum.hpp>
#include <amk/search/relaxation/prices.hpp>

namespace amk {

std::optional<PricedSum> priced_by_rows(const Model& model, std::span<const WeightedLit> terms,
                                        const Context& context) {
  // An equality has no surplus, and a counter can tell that of literals without weights.
  const auto has_countable_surplus = [](Row, const NormalRow& row) {
    return row.half != NormalRow::Half::none || row.terms.front().weight == 1;
  };
  const std::optional<Prices> prices = find_prices(
      model, {terms, has_countable_surplus, context.tuning.relaxation.most_effort, true},
      context.tuning);
  if (!prices || prices->bound.floor < 0) return std::nullopt;

  Wide reach = prices->bound.floor;
  PricedSum priced{{}, static_cast<Weight>(reach)};
  for (const auto [cost, costly] : prices->bound.costs) {
    priced.terms.push_back({static_cast<Weight>(cost), costly});
    reach += cost;
  }
  Proof::Sum equalities;
  for (const auto& [row, origin, price] : prices->rows) {
    const Proof::Id id = context.proof != nullptr ? row.recall(*context.proof) : 0;
    if (row.half != NormalRow::Half::none) {
      equalities.add(id, price);
      continue;
    }
    priced.surpluses.push_back({{}, row.degree, static_cast<Weight>(price), id});
    for (const WeightedLit& term : row.terms)
      priced.surpluses.back().literals.push_back(term.literal);
    reach += price * std::ssize(row.terms);
  }
  if (context.proof != nullptr) priced.equalities = context.proof->derive(equalities);
  return reach <= max_weight_sum ? std::optional(std::move(priced)) : std::nullopt;
}

}  // namespace amk
