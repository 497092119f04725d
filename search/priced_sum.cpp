#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/search/certified_rows.hpp>
#include <amk/search/priced_sum.hpp>

#include <utility>

namespace amk {
namespace {

/// An upper bound is a lower one on the negated literals.
PricedSum::Surplus surplus_of(const Relaxation& relaxation, const LinearProgram::Row& row,
                              Weight price) {
  PricedSum::Surplus surplus{{}, price > 0 ? -row.at_most : row.at_least, std::abs(price)};
  for (const auto [column, weight] : relaxation.program.entries_of(row)) {
    const Lit variable = relaxation.variables[column];
    const bool is_negated = (weight > 0) == (price > 0);
    surplus.literals.push_back(is_negated ? ~variable : variable);
    surplus.least += is_negated ? 1 : 0;
  }
  return surplus;
}

std::optional<PricedSum> read_off(const Relaxation& relaxation, const RowCombination& sum) {
  const Wide floor = sum.floor();
  PricedSum priced{{}, static_cast<Weight>(floor)};
  Wide reach = floor;
  for (std::size_t index = 1; index < sum.multiples().size(); ++index) {
    const LinearProgram::Row& row = relaxation.program.rows[index];
    const Wide price = sum.multiples()[index];
    if (price == 0 || row.at_least == row.at_most) continue;
    reach += std::max(price, -price) * (row.end - row.begin);
    if (reach > max_weight_sum) return std::nullopt;
    priced.surpluses.push_back(surplus_of(relaxation, row, static_cast<Weight>(price)));
  }
  sum.for_each_cost([&](Wide cost, Lit costly) {
    priced.terms.push_back({static_cast<Weight>(cost), costly});
    reach += cost;
  });
  if (floor < 0 || reach > max_weight_sum) return std::nullopt;
  return priced;
}

void certify_prices(Proof& proof, const Model& model, const Relaxation& relaxation,
                    const RowCombination& sum, PricedSum& priced) {
  Proof::Sum equalities;
  auto surplus = priced.surpluses.begin();
  for (std::size_t index = 1; index < sum.multiples().size(); ++index) {
    const LinearProgram::Row& row = relaxation.program.rows[index];
    const Wide price = sum.multiples()[index];
    if (price == 0) continue;
    const Proof::Id side = certify_row(proof, model, relaxation, index, price);
    if (row.at_least == row.at_most) {
      equalities.add(side, std::max(price, -price));
    } else {
      surplus++->certified = side;
    }
  }
  priced.equalities = proof.derive(equalities);
}

}  // namespace

bool has_countable_surplus(Row row, const WeightedConstraint& constraint) {
  if (constraint.at_least == constraint.at_most) return true;
  if (row.kind == Row::Kind::weighted) return false;
  PositiveSum sum;
  sum.assign(constraint);
  return sum.total == std::ssize(sum.terms);
}

std::optional<PricedSum> priced_by_rows(const Model& model, const Relaxation& relaxation,
                                        const Context& context) {
  const Tuning& tuning = context.tuning;
  std::optional<RowCombination> sum = RowCombination::of(relaxation, 1);
  if (!sum || sum->multiples()[0] == 0) return std::nullopt;
  bool has_moved = true;
  for (int pass = 0; pass < tuning.relaxation.rounding_passes && std::exchange(has_moved, false);
       ++pass) {
    for (std::size_t row = 1; row < sum->multiples().size(); ++row)
      has_moved |= sum->try_step(row, 1) || sum->try_step(row, -1);
  }
  std::optional<PricedSum> priced = read_off(relaxation, *sum);
  if (priced && context.proof != nullptr)
    certify_prices(*context.proof, model, relaxation, *sum, *priced);
  return priced;
}

}  // namespace amk
