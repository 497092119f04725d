#include <amk/encoders/weighted/bounding/linear_program.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

#include <unordered_map>

namespace amk::weighted {
namespace {

/// Visits each clause and constraint as a weighted one, with `first` first.
void for_each_sum(const Model& model, std::size_t first, auto visit) {
  visit(model.weighted[first]);
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    if (index != first) visit(model.weighted[index]);
  }
  std::vector<WeightedLit> ones;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Constraint constraint = model.constraints[index];
    ones.clear();
    for (const Lit lit : constraint.literals) ones.push_back({1, lit});
    visit(WeightedConstraint{ones, constraint.at_least, constraint.at_most, constraint.guard});
  }
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    ones.clear();
    for (const std::int32_t word : clause) ones.push_back({1, Lit(word)});
    visit(sum_at_least(1, ones));
  });
}

}  // namespace

LinearProgram::LinearProgram(const Model& model, std::size_t goal) {
  std::unordered_map<int, std::size_t> column_of;
  PositiveSum sum;
  for_each_sum(model, goal, [&](const WeightedConstraint& constraint) {
    if (constraint.guard) return;
    sum.assign(constraint);
    if (sum.impossible() || (sum.at_least == 0 && sum.at_most == sum.total)) return;
    if (rows.empty() && sum.at_least > 0) sum.negate();
    Weight constant = 0;
    const std::size_t begin = entries.size();
    for (const auto [weight, literal] : sum.terms) {
      const auto [place, is_new] = column_of.try_emplace(literal.var().number(), columns.size());
      if (is_new) columns.push_back(literal.var());
      entries.push_back({place->second, literal.negative() ? -weight : weight});
      constant += literal.negative() ? weight : 0;
    }
    rows.push_back({begin, entries.size(), sum.at_least - constant, sum.at_most - constant});
  });
}

}  // namespace amk::weighted
