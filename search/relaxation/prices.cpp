#include <amk/search/relaxation/prices.hpp>

namespace amk {

std::optional<Prices> find_prices(const Model& model, const PriceRequest& request,
                                  const Tuning& tuning) {
  const std::uint64_t most_entries = request.effort / tuning.relaxation.least_effort_per_entry;
  if (model.clauses.literals() > most_entries) return std::nullopt;
  NormalRows rows;
  std::vector<Row> origins;
  std::size_t entries = request.sum.size();
  for_each_normal_row(model, [&](Row origin, NormalRow row) {
    if (row.terms.empty() || !request.is_wanted(origin, row)) return;
    entries += row.terms.size();
    rows.push_back(std::move(row));
    origins.push_back(origin);
  });
  if (entries == 0 || entries > most_entries) return std::nullopt;

  const PartialValues none(model.variables);
  Relaxation relaxation(std::move(rows), request.sum, none, tuning.branching);
  const Relaxation::Status status =
      relaxation.solve_for_duals(request.effort, tuning.relaxation.simplex_first_share);
  Prices prices{request.in_whole_numbers ? relaxation.whole_bound(tuning.relaxation.rounding_passes)
                                         : relaxation.bound(status)};
  for (const auto [index, times] : prices.bound.multiples)
    prices.rows.push_back({relaxation.rows()[index], origins[index], times});
  return prices;
}

}  // namespace amk
