#include <amk/problems/inequalities.hpp>
#include <amk/search/normal_rows.hpp>

#include <algorithm>
#include <bit>

namespace amk {

std::optional<NormalRow> NormalRow::of(const Inequality& normalized) {
  NormalRow row;
  row.terms.reserve(normalized.terms.size());
  Wide total = 0;
  for (const auto [weight, literal] : normalized.terms) {
    total += weight;
    if (total > max_weight_sum) return std::nullopt;
    row.terms.push_back({static_cast<Weight>(weight), literal});
  }
  if (normalized.degree > total) return NormalRow{{}, 1};
  row.degree = static_cast<Weight>(normalized.degree);
  if (!std::ranges::is_sorted(row.terms, std::greater(), &WeightedLit::weight))
    std::ranges::stable_sort(row.terms, std::greater(), &WeightedLit::weight);
  return row;
}

Inequality NormalRow::inequality() const {
  Inequality wide{{}, degree};
  for (const auto [weight, literal] : terms) wide.add(weight, literal);
  return wide;
}

Proof::Id NormalRow::recall(Proof& proof) const {
  return is_clause() ? proof.propagated(inequality()) : proof.recall(inequality());
}

bool for_each_normal_row(const Model& model, const std::function<void(Row, NormalRow)>& visit) {
  bool all_fit = true;
  const auto add = [&](Row origin, const Inequality& normalized, NormalRow::Half half) {
    if (normalized.degree <= 0) return;
    std::optional<NormalRow> row = NormalRow::of(normalized);
    all_fit &= row.has_value();
    if (!row) return;
    row->half = half;
    visit(origin, std::move(*row));
  };
  using enum NormalRow::Half;
  const auto add_sides = [&](Row origin, const auto& row) {
    const Inequality least = at_least_side(row).normalized();
    const Inequality most = at_most_side(row).normalized();
    const bool are_halves =
        !row.guard && row.at_least == row.at_most && least.degree > 0 && most.degree > 0;
    add(origin, least, are_halves ? first : none);
    add(origin, most, are_halves ? second : none);
  };
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    add_sides({Row::Kind::weighted, index}, model.weighted[index]);
  for (std::size_t index = 0; index < model.constraints.size(); ++index)
    add_sides({Row::Kind::constraint, index}, model.constraints[index]);
  Inequality clause{{}, 1};
  std::size_t index = 0;
  model.clauses.for_each_clause([&](auto words) {
    clause.terms.clear();
    for (const std::int32_t word : words) clause.add(1, Lit(word));
    add({Row::Kind::clause, index++}, clause.normalized(), none);
  });
  return all_fit;
}

std::optional<NormalRows> normal_rows(const Model& model, Proof* proof) {
  NormalRows rows;
  const bool all_fit = for_each_normal_row(model, [&](Row, NormalRow row) {
    if (proof != nullptr) row.id = row.recall(*proof);
    rows.push_back(std::move(row));
  });
  return all_fit ? std::optional(std::move(rows)) : std::nullopt;
}

std::size_t terms_in_sums(const Model& model) {
  std::size_t terms = 0;
  for (const Constraint row : model.constraints) terms += row.literals.size();
  for (const WeightedConstraint row : model.weighted) terms += row.terms.size();
  return terms;
}

Work work_to_load_weights(const Model& model, const Tuning& tuning) {
  Work digits = 0;
  for (const auto [terms, at_least, at_most, guard] : model.weighted) {
    Work in_row = 0;
    for (const WeightedLit& term : terms)
      in_row += static_cast<Work>(std::bit_width(static_cast<Work>(std::abs(term.weight))));
    digits += in_row * std::min(terms.size(), tuning.per_conflict.long_row) /
              tuning.per_conflict.long_row;
  }
  return digits / tuning.per_conflict.loaded_digits;
}

}  // namespace amk
