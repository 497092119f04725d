#include <amk/encoders/weighted/bounding/linear_program.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

#include <unordered_map>

namespace amk::weighted {

LinearProgram::LinearProgram(const Model& model, std::size_t goal) {
  std::unordered_map<int, std::size_t> column_of;
  PositiveSum sum;
  const auto add_row = [&](const WeightedConstraint& constraint) {
    if (constraint.guard) return;
    sum.assign(constraint);
    if (sum.impossible() || (sum.at_least == 0 && sum.at_most == sum.total)) return;
    if (rows.empty() && sum.at_least > 0) sum.negate();
    Row row{entries.size(), entries.size() + sum.terms.size(), sum.at_least, sum.at_most};
    for (const auto [weight, literal] : sum.terms) {
      const auto [place, is_new] = column_of.try_emplace(literal.var().number(), columns.size());
      if (is_new) columns.push_back(literal.var());
      entries.push_back({place->second, literal.negative() ? -weight : weight});
      row.at_least -= literal.negative() ? weight : 0;
      row.at_most -= literal.negative() ? weight : 0;
    }
    rows.push_back(row);
  };

  add_row(model.weighted[goal]);
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    if (index != goal) add_row(model.weighted[index]);
  }
  std::vector<WeightedLit> ones;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Constraint constraint = model.constraints[index];
    ones.clear();
    for (const Lit lit : constraint.literals) ones.push_back({1, lit});
    add_row({ones, constraint.at_least, constraint.at_most, constraint.guard});
  }
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    ones.clear();
    for (const std::int32_t word : clause) ones.push_back({1, Lit(word)});
    add_row(sum_at_least(1, ones));
  });
}

}  // namespace amk::weighted
