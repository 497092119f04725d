#include <amk/encoders/cardinality/shape.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/inequalities.hpp>
#include <amk/simplify/long_sums.hpp>

#include <algorithm>

namespace amk {
namespace {

/// 0 for a row that no probe could improve.
std::size_t counted_length(const Model& model, Row row, bool weighted_too) {
  if (row.kind == Row::Kind::constraint) {
    const Constraint constraint = model.constraints[row.index];
    return constraint.guard || Shape::of(constraint).within(1) ? 0 : constraint.literals.size();
  }
  if (row.kind == Row::Kind::clause || !weighted_too) return 0;
  const auto [terms, at_least, at_most, guard] = model.weighted[row.index];
  return guard || at_least == at_most ? 0 : terms.size();
}

}  // namespace

std::vector<BoundedSum> sides_of(const WeightedConstraint& constraint) {
  PositiveSum sum;
  sum.assign(constraint);
  if (sum.impossible()) return {};
  std::vector<BoundedSum> sides;
  for (int side = 0; side < 2; ++side, sum.negate()) {
    if (sum.at_most < sum.total) sides.push_back({sum.terms, sum.at_most, side == 0, sum.factor});
  }
  return sides;
}

Proof::Id certify_side(Proof& proof, const WeightedConstraint& constraint, const BoundedSum& side) {
  const Inequality held = side.is_upper ? at_most_side(constraint) : at_least_side(constraint);
  return proof.derive(Proof::Sum(proof.recall(held)).divide(side.factor));
}

std::vector<Row> find_long_sums(const Model& model, bool weighted_too,
                                const Tuning::Probe& tuning) {
  // With nothing else in the model, there is nothing to learn about a sum.
  if (model.constraints.size() + model.weighted.size() + model.clauses.clauses() == 1) return {};
  const auto length = [&](Row row) { return counted_length(model, row, weighted_too); };
  std::vector<Row> rows;
  std::size_t longest = 0;
  const auto consider = [&](Row row) {
    if (length(row) >= tuning.shortest_sum) rows.push_back(row);
    longest = std::max(longest, length(row));
  };
  for (std::size_t index = 0; index < model.constraints.size(); ++index)
    consider({Row::Kind::constraint, index});
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    consider({Row::Kind::weighted, index});
  const auto keep_from = [&](std::size_t least) {
    std::erase_if(rows, [&](Row row) { return length(row) < least && row != model.bound_row; });
  };
  keep_from(longest / 2);
  if (rows.size() <= tuning.most_sums) return rows;
  keep_from(longest);
  if (rows.size() > 1) keep_from(longest + 1);
  return rows;
}

}  // namespace amk
