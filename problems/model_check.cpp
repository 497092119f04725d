// What a solution breaks, and what it costs.

#include <amk/problems/long_integer.hpp>
#include <amk/problems/model.hpp>
#include <amk/problems/row_text.hpp>

#include <algorithm>

namespace amk {
namespace {

bool any_true(std::span<const std::int32_t> clause, const Assignment& values) {
  return std::ranges::any_of(clause, [&](int dimacs) { return values[Lit(dimacs)]; });
}

bool all_true(std::span<const Lit> literals, const Assignment& values) {
  return std::ranges::all_of(literals, [&](Lit literal) { return values[literal]; });
}

/// Has the sign of the sum minus the bound.
Wide excess_of(const GeneralRow& row, const Assignment& values) {
  const auto add_up = [&](auto total, auto weight_of) {
    row.sum.for_each_product([&](std::size_t index, std::span<const Lit> factors) {
      if (all_true(factors, values)) total = total + weight_of(index);
    });
    return total;
  };
  if (row.long_numbers.empty()) {
    return add_up(-Wide{row.bound}, [&](std::size_t index) { return row.sum.terms[index].weight; });
  }
  return add_up(-LongInteger(row.long_numbers.back()),
                [&](std::size_t index) { return LongInteger(row.long_numbers[index]); })
      .clamped();
}

/// A negative weight is a reward, and its size is the penalty of going without.
Weight charge(Weight weight, bool applies) {
  return applies == (weight > 0) ? std::abs(weight) : 0;
}

std::optional<Row> find_broken_row(const Model& model, const Assignment& values) {
  std::optional<Row> broken;
  std::size_t place = 0;
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    if (!broken && !any_true(clause, values)) broken = {Row::Kind::clause, place};
    ++place;
  });
  const auto search = [&](Row::Kind kind, const auto& list, auto is_broken) {
    for (std::size_t index = 0; !broken && index < list.size(); ++index) {
      if (is_broken(list[index])) broken = {kind, index};
    }
  };
  const auto fails = [&](const auto& row) { return !holds(row, values); };
  search(Row::Kind::constraint, model.constraints, fails);
  search(Row::Kind::weighted, model.weighted, fails);
  search(Row::Kind::general, model.general,
         [&](const auto& row) { return !row.weight && fails(row); });
  return broken;
}

}  // namespace

bool holds(const WeightedConstraint& constraint, const Assignment& values) {
  if (constraint.guard && !values[*constraint.guard]) return true;
  Wide sum = 0;
  for (const auto [weight, literal] : constraint.terms) sum += values[literal] ? weight : 0;
  return constraint.at_least <= sum && sum <= constraint.at_most;
}

bool holds(const Constraint& constraint, const Assignment& values) {
  if (constraint.guard && !values[*constraint.guard]) return true;
  const auto count = std::ranges::count_if(constraint.literals, [&](Lit x) { return values[x]; });
  return constraint.at_least <= count && count <= constraint.at_most;
}

bool holds(const GeneralRow& row, const Assignment& values) {
  const bool is_met = compares(excess_of(row, values), row.relation, 0);
  return all_true(row.conditions, values) ? is_met : !(row.is_equivalence && is_met);
}

std::optional<std::string> find_violation(const Model& model, const Assignment& values) {
  if (values.variables() < model.variables) return "some variables have no value";
  if (const auto row = find_broken_row(model, values))
    return describe(model, model.id_of(*row)) + " is false";
  if (auto violation = find_violation(model.integers, values, values.integers)) return violation;
  if (!model.top && !model.bound) return std::nullopt;
  const Wide sign = model.objective->maximize ? -1 : 1;
  const Weight cost = cost_of(model, values);
  if (model.top && sign * cost >= *model.top) return "the top cost is reached";
  if (model.bound && sign * cost > sign * *model.bound) return "the bound is missed";
  return std::nullopt;
}

Weight penalty_of(const Model& model, const Assignment& solution) {
  if (!model.objective) return 0;
  const Assignment values = with_least_relaxations(model, solution);
  Weight penalty = 0;
  for (const auto [weight, literal] : model.objective->terms) {
    if (values[literal]) penalty += weight;
  }
  const Polynomial& products = model.objective->products;
  products.for_each_product([&](std::size_t index, std::span<const Lit> factors) {
    penalty += charge(products.terms[index].weight, all_true(factors, values));
  });
  auto weight = model.soft.weights.begin();
  model.soft.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    penalty += charge(*weight++, !any_true(clause, values));
  });
  for (const GeneralRow& row : model.general) {
    if (row.weight) penalty += charge(*row.weight, !holds(row, values));
  }
  return penalty;
}

Assignment with_least_relaxations(const Model& model, Assignment values) {
  if (!model.objective || model.objective->relaxations.empty()) return values;
  Assignment is_relaxation(model.variables);
  for (const Var helper : model.objective->relaxations) {
    is_relaxation.make_true(helper);
    values.make_true(~helper);
  }
  const auto relax = [&](Lit literal) {
    if (!literal.negative() && is_relaxation[literal]) values.make_true(literal);
  };
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    if (any_true(clause, values)) return;
    for (const std::int32_t dimacs : clause) relax(Lit(dimacs));
  });
  const auto relax_if_broken = [&](const auto& row) {
    if (row.guard && is_relaxation[row.guard->var()] && !holds(row, values)) relax(~*row.guard);
  };
  std::ranges::for_each(model.constraints, relax_if_broken);
  std::ranges::for_each(model.weighted, relax_if_broken);
  return values;
}

Weight cost_of(const Model& model, const Assignment& values) {
  if (!model.objective) return 0;
  const auto& goal = model.integers.objective;
  return model.objective->cost(penalty_of(model, values)) +
         (goal ? cost_of(*goal, values.integers) : 0);
}

Weight best_conceivable_cost(const Model& model) {
  if (!model.objective) return 0;
  const auto& goal = model.integers.objective;
  if (!goal) return model.objective->best_cost;
  constexpr Wide far = WeightedConstraint::unbounded;
  const Wide sign = goal->maximize ? -1 : 1;
  Wide least = sign * (Wide{model.objective->best_cost} + goal->constant);
  for (const auto [coefficient, x] : goal->terms) {
    const Domain& domain = model.integers[x].domain;
    if (domain.empty()) continue;
    const Wide term =
        std::min(sign * coefficient * domain.min(), sign * coefficient * domain.max());
    if (!domain.is_bounded() || term < -far) return static_cast<Weight>(-sign * far);
    least += std::min(term, far);
  }
  return static_cast<Weight>(sign * std::clamp(least, -far, far));
}

}  // namespace amk
