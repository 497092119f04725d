// The relaxation pass: what linear programming says of a bound on a weighted sum. It decides
// set-partitioning and assignment models on which cores alone get nowhere.

#include <amk/search/consequences.hpp>
#include <amk/simplify/long_sums.hpp>
#include <amk/simplify/simplify.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// The objective's bound. If a file states its bound as a row, that is as a rule the first or the
/// last of the longest rows with one side.
std::vector<Row> bounded_sums(const Model& model) {
  if (model.bound_row && model.bound_row->kind == Row::Kind::weighted) return {*model.bound_row};
  std::vector<Row> rows;
  std::size_t longest = 0;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const WeightedConstraint constraint = model.weighted[index];
    if (constraint.guard || constraint.terms.size() < longest) continue;
    if (sides_of(constraint).size() != 1) continue;
    rows.resize(constraint.terms.size() == longest ? 1 : 0);
    rows.push_back({Row::Kind::weighted, index});
    longest = constraint.terms.size();
  }
  return rows;
}

Consequences consequences_of(const Model& model, Row bounded, const Context& context) {
  const Tuning& tuning = context.tuning;
  const std::vector<BoundedSum> sides = sides_of(model.weighted[bounded.index]);
  if (sides.empty()) return {};
  const std::vector<WeightedLit>& terms = sides.front().terms;
  const Relaxation relaxation(
      model, terms, [&](Row row, const WeightedConstraint&) { return row != bounded; },
      Relaxation::effort_for(terms.size(), tuning), tuning);
  Consequences found = consequences_of(model, relaxation, sides.front().bound, context, [&] {
    return certify_side(*context.proof, model.weighted[bounded.index], sides.front());
  });
  found.rows.insert(found.rows.begin(), bounded);
  return found;
}

}  // namespace

Facts relaxation_pass(const PassInput& input, const Facts& /*known*/) {
  if (!input.weighted_too) return {};
  Consequences best;
  for (const Row row : bounded_sums(input.model)) {
    Consequences found = consequences_of(input.model, row, input.context);
    if (found.gap_share < best.gap_share) best = std::move(found);
  }
  if (best.bound < 0) return {{Fact::NoSolution(), "there is no solution", best.rows}};
  Facts facts;
  if (!best.fixed.empty()) {
    facts.push_back({Fact::Fixed{best.fixed},
                     fmt::format("{} of the variables can have only one value", best.fixed.size()),
                     best.rows});
  }
  if (!best.terms.empty()) {
    facts.push_back(
        {Fact::ImpliedSum{best.terms, best.bound},
         fmt::format("a sum of {} literals is at most {}", best.terms.size(), best.bound),
         best.rows});
  }
  return facts;
}

}  // namespace amk
