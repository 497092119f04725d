#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/unit_weights.hpp>
#include <amk/search/relaxation.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace amk {
namespace {

void for_each_row_as_sum(const Model& model,
                         const std::function<void(Row, const WeightedConstraint&)>& visit) {
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    visit({Row::Kind::weighted, index}, model.weighted[index]);
  std::vector<WeightedLit> ones;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const auto [literals, at_least, at_most, guard] = model.constraints[index];
    visit({Row::Kind::constraint, index},
          {with_unit_weights(literals, ones), at_least, at_most, guard});
  }
  std::size_t index = 0;
  model.clauses.for_each_clause([&](auto clause) {
    visit({Row::Kind::clause, index++}, sum_at_least(1, with_unit_weights(clause, ones)));
  });
}

}  // namespace

Relaxation::Relaxation(const Model& model, std::span<const WeightedLit> terms,
                       const RowFilter& wanted, std::uint64_t effort, const Tuning& tuning) {
  std::unordered_map<int, std::size_t> column_of;
  const auto add_row = [&](std::span<const WeightedLit> sum, Weight at_least, Weight at_most) {
    Weight negated = 0;
    const std::size_t begin = program.entries.size();
    for (const auto [weight, literal] : sum) {
      const auto [place, is_new] = column_of.try_emplace(literal.var().number(), variables.size());
      if (is_new) variables.push_back(literal.var());
      program.entries.push_back({place->second, literal.negative() ? -weight : weight});
      negated += literal.negative() ? weight : 0;
    }
    program.rows.push_back({begin, program.entries.size(), at_least - negated, at_most - negated});
    return negated;
  };
  constant = add_row(terms, 0, 0);
  for (const WeightedLit& term : terms) common_factor = std::gcd(common_factor, term.weight);
  prices = {1};
  const auto is_affordable = [&](std::size_t entries) {
    return entries * tuning.relaxation.least_effort_per_entry <= effort;
  };
  if (!is_affordable(model.clauses.literals())) return;

  PositiveSum sum;
  const auto take = [&](Row row, const WeightedConstraint& constraint) {
    if (constraint.guard) return;
    if (!wanted(row, constraint)) {
      has_all_rows = false;
      return;
    }
    sum.assign(constraint);
    if (sum.impossible() || (sum.at_least == 0 && sum.at_most == sum.total)) return;
    add_row(sum.terms, sum.at_least, sum.at_most);
    origins.push_back(row);
  };
  for_each_row_as_sum(model, take);
  program.columns = variables.size();
  if (is_affordable(program.entries.size()))
    prices =
        find_duals(program, static_cast<double>(effort), tuning.relaxation.simplex_first_share);
}

RowCombination::RowCombination(const Relaxation& relaxation)
    : relaxation_(relaxation),
      multiples_(relaxation.program.rows.size()),
      costs_(relaxation.variables.size()) {}

std::optional<RowCombination> RowCombination::of(const Relaxation& relaxation, Weight scale) {
  const LinearProgram& program = relaxation.program;
  RowCombination combination(relaxation);
  double magnitude = 0;
  for (std::size_t row = 0; row < relaxation.prices.size(); ++row) {
    const double multiple = std::round(relaxation.prices[row] * static_cast<double>(scale));
    for (const auto& entry : program.entries_of(program.rows[row]))
      magnitude += std::abs(multiple * static_cast<double>(entry.weight));
    if (!std::isless(magnitude, 0x1p120)) return std::nullopt;
    combination.add(row, static_cast<Wide>(multiple));
  }
  return combination;
}

void RowCombination::add(std::size_t row, Wide multiple) {
  const LinearProgram& program = relaxation_.program;
  multiples_[row] += multiple;
  for (const auto [column, weight] : program.entries_of(program.rows[row]))
    costs_[column] += multiple * weight;
}

/// The most that this multiple of the row can be.
Wide RowCombination::charge(std::size_t row, Wide multiple) const {
  const LinearProgram::Row& bounds = relaxation_.program.rows[row];
  return multiple * (multiple > 0 ? bounds.at_most : bounds.at_least);
}

bool RowCombination::try_step(std::size_t row, int step) {
  const LinearProgram& program = relaxation_.program;
  Wide gain = charge(row, multiples_[row]) - charge(row, multiples_[row] + step);
  for (const auto [column, weight] : program.entries_of(program.rows[row])) {
    gain +=
        std::min<Wide>(costs_[column] + Wide{step} * weight, 0) - std::min<Wide>(costs_[column], 0);
  }
  if (gain > 0) add(row, step);
  return gain > 0;
}

Wide RowCombination::floor() const {
  Wide floor = multiples_[0] * relaxation_.constant;
  for (std::size_t row = 1; row < multiples_.size(); ++row) floor -= charge(row, multiples_[row]);
  for (const Wide cost : costs_) floor += std::min<Wide>(cost, 0);
  return floor;
}

void RowCombination::for_each_cost(const std::function<void(Wide, Lit)>& visit) const {
  for (std::size_t column = 0; column < costs_.size(); ++column) {
    const Wide cost = costs_[column];
    const Lit variable = relaxation_.variables[column];
    if (cost != 0) visit(std::max(cost, -cost), cost > 0 ? variable : ~variable);
  }
}

}  // namespace amk
