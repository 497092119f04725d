#include <amk/problems/inequalities.hpp>
#include <amk/search/certified_rows.hpp>

#include <numeric>

namespace amk {

Proof::Id certify_side(Proof& proof, const Inequality& held, const Inequality& wanted) {
  if (wanted.normalized().degree <= 0) return 0;
  Weight factor = 0;
  for (const auto& term : held.normalized().terms)
    factor = std::gcd(factor, static_cast<Weight>(term.weight));
  const Proof::Id recalled = proof.recall(held);
  if (factor <= 1) return recalled;
  const Proof::Id divided = proof.derive(Proof::Sum(recalled).divide(factor));
  proof.erase(recalled);
  return divided;
}

Proof::Id certify_row(Proof& proof, const Model& model, const Relaxation& relaxation,
                      std::size_t row, Wide multiple) {
  const LinearProgram::Row& bounds = relaxation.program.rows[row];
  const bool is_upper = multiple > 0;
  Inequality side{{}, is_upper ? -Wide{bounds.at_most} : Wide{bounds.at_least}};
  for (const auto [column, weight] : relaxation.program.entries_of(bounds))
    side.add(is_upper ? -weight : weight, relaxation.variables[column]);
  const auto from = [&](const auto& stated) {
    return certify_side(proof, is_upper ? at_most_side(stated) : at_least_side(stated), side);
  };
  const auto [kind, index] = relaxation.origins[row - 1];
  if (kind == Row::Kind::clause) return is_upper ? 0 : proof.propagated(side);
  return kind == Row::Kind::weighted ? from(model.weighted[index]) : from(model.constraints[index]);
}

Proof::Id certify(Proof& proof, const Model& model, const Relaxation& relaxation,
                  const RowCombination& combination) {
  const Proof::Id before = proof.latest();
  Proof::Sum sum;
  for (std::size_t row = 1; row < combination.multiples().size(); ++row) {
    const Wide multiple = combination.multiples()[row];
    if (multiple == 0) continue;
    sum.add(certify_row(proof, model, relaxation, row, multiple), std::max(multiple, -multiple));
  }
  const Proof::Id last_row = proof.latest();
  const Proof::Id combined = proof.derive(sum);
  proof.erase_between(before, last_row);
  return combined;
}

}  // namespace amk
