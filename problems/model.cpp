// Adding to a model: each row is filed under its simplest kind. A refusal changes nothing.

#include <amk/problems/model.hpp>

#include <algorithm>
#include <unordered_map>

namespace amk {
namespace {

Wide size_of(Weight weight) { return weight < 0 ? -Wide{weight} : Wide{weight}; }

Wide total_size(std::span<const WeightedLit> terms) {
  Wide total = 0;
  for (const WeightedLit& term : terms) total += size_of(term.weight);
  return total;
}

/// The absolute value of all weights but those of 0, if they have just one.
std::optional<Wide> common_size(std::span<const WeightedLit> terms) {
  Wide common = 0;
  for (const WeightedLit& term : terms) {
    if (term.weight == 0) continue;
    if (common != 0 && size_of(term.weight) != common) return std::nullopt;
    common = size_of(term.weight);
  }
  return std::max<Wide>(common, 1);
}

Weight within_limit(Wide total, const char* owner, int decimals = 0) {
  if (total > max_weight_sum) throw weight_limit_error(owner, decimals);
  return static_cast<Weight>(total);
}

WeightedConstraint as_weighted(const Linear& constraint) {
  within_limit(total_size(constraint.terms), "constraint");
  // No sum reaches these, so they stand for all bounds beyond them.
  constexpr Wide far = WeightedConstraint::unbounded;
  const auto narrow = [&](Wide sum) { return static_cast<Weight>(std::clamp(sum, -far, far)); };
  return {constraint.terms,
          narrow(lowest_sum(constraint.relation, constraint.bound).value_or(-far)),
          narrow(highest_sum(constraint.relation, constraint.bound).value_or(far))};
}

bool wants_any_true(const Constraint& count) {
  return count.at_least == 1 && count.at_most >= std::ssize(count.literals);
}

bool wants_any_false(const Constraint& count) {
  return count.at_least <= 0 && count.at_most == std::ssize(count.literals) - 1;
}

/// The constraint over `literals`, which it fills, if its weights can be divided out.
std::optional<Constraint> as_count(const Linear& constraint, std::vector<Lit>& literals) {
  if (constraint.relation == Relation::unequal) return std::nullopt;
  const std::optional<Wide> size = common_size(constraint.terms);
  if (!size) return std::nullopt;
  // The sum is size * (the true literals - negated), as -x = ~x - 1.
  literals.reserve(constraint.terms.size() + 1);
  std::int64_t negated = 0;
  for (const auto [weight, literal] : constraint.terms) {
    if (weight != 0) literals.push_back(weight < 0 ? ~literal : literal);
    negated += weight < 0 ? 1 : 0;
  }
  // All counts that cannot be reached mean the same, so one on each side stands for them.
  const auto highest_count_within = [&](Wide sum) {
    return static_cast<std::int64_t>(
        std::clamp<Wide>(floor_divide(sum, *size) + negated, -1, std::ssize(literals)));
  };
  Constraint count{literals};
  if (const auto sum = lowest_sum(constraint.relation, constraint.bound))
    count.at_least = highest_count_within(*sum - 1) + 1;
  if (const auto sum = highest_sum(constraint.relation, constraint.bound))
    count.at_most = highest_count_within(*sum);
  return count;
}

void declare(Model& model, Lit literal) {
  model.variables = std::max(model.variables, literal.var().number());
}

void declare(Model& model, std::span<const Lit> literals) {
  for (const Lit literal : literals) declare(model, literal);
}

void declare(Model& model, std::span<const WeightedLit> terms) {
  for (const WeightedLit& term : terms) declare(model, term.literal);
}

void declare(Model& model, const Polynomial& sum) {
  declare(model, sum.terms);
  for (const Polynomial::Factor& factor : sum.more_factors) declare(model, factor.literal);
}

void count_soft_weight(Model& model, Weight weight) {
  Model::CostSizes& sizes = model.cost_sizes;
  within_limit(size_of(weight) + sizes.soft_rows + sizes.objective, "objective", model.decimals);
  sizes.soft_rows += std::abs(weight);
  if (!model.objective) model.objective.emplace();
  if (weight >= 0) return;
  sizes.negative_soft_rows -= weight;
  model.objective->best_cost = model.objective->cost(weight);
}

void set_objective(Model& model, Polynomial sum, Weight constant, bool maximize) {
  const Wide size = total_size(sum.terms) + size_of(constant);
  within_limit(size + model.cost_sizes.soft_rows, "objective", model.decimals);
  model.cost_sizes.objective = static_cast<Weight>(size);
  declare(model, sum);

  Objective objective{{}, constant, maximize};
  Weight least = -model.cost_sizes.negative_soft_rows;
  for (WeightedLit& term : sum.terms) term.weight = maximize ? -term.weight : term.weight;
  if (sum.more_factors.empty()) {
    objective.set_terms(sum.terms);
  } else {
    for (const WeightedLit& term : sum.terms) least += std::min<Weight>(term.weight, 0);
    objective.products = std::move(sum);
    objective.rows_before = model.rows.size();
  }
  objective.best_cost = objective.cost(least);
  model.objective = std::move(objective);
  model.integers.objective.reset();
}

}  // namespace

LimitError weight_limit_error(std::string_view owner, int decimals) {
  const std::string unit =
      decimals == 0 ? "" : " and in units of their last decimal, 10^-" + std::to_string(decimals);
  return LimitError("the " + std::string(owner) + "'s weights add up to more than " +
                    std::to_string(max_weight_sum) + " (2^63 - 2), the limit, without their signs" +
                    unit);
}

bool is_within_limit(std::span<const WeightedLit> terms) {
  return total_size(terms) <= max_weight_sum || common_size(terms);
}

std::vector<Linear> comparisons_in(const WeightedConstraint& row) {
  if (row.at_least == row.at_most) return {{row.terms, Relation::equal, row.at_most}};
  constexpr Weight far = WeightedConstraint::unbounded;
  std::vector<Linear> sides;
  if (row.at_least > -far) sides.push_back({row.terms, Relation::at_least, row.at_least});
  if (row.at_most < far) sides.push_back({row.terms, Relation::at_most, row.at_most});
  return sides;
}

std::optional<std::vector<Lit>> as_clause(const Linear& constraint) {
  std::vector<Lit> literals;
  const std::optional<Constraint> count = as_count(constraint, literals);
  if (count && wants_any_true(*count)) return literals;
  if (!count || !wants_any_false(*count)) return std::nullopt;
  for (Lit& literal : literals) literal = ~literal;
  return literals;
}

void Objective::set_terms(std::span<const WeightedLit> any_terms) {
  std::vector<WeightedLit> merged;
  std::unordered_map<int, std::size_t> places;
  Weight least = 0;
  for (const auto [weight, literal] : any_terms) {
    const auto [place, is_new] = places.try_emplace(literal.var().number(), merged.size());
    if (is_new) merged.push_back({0, literal.var()});
    // w ~x = w - w x
    if (literal.negative()) least += weight;
    merged[place->second].weight += literal.negative() ? -weight : weight;
  }
  std::erase_if(merged, [](const WeightedLit& term) { return term.weight == 0; });
  for (WeightedLit& term : merged) {
    if (term.weight > 0) continue;
    least += term.weight;
    term = {-term.weight, ~term.literal};
  }
  terms = std::move(merged);
  best_cost = cost(least);
}

Row add_plain(Model& model, const Linear& constraint, std::optional<Lit> guard) {
  std::vector<Lit> literals;
  std::optional<Constraint> count = as_count(constraint, literals);
  if (!count) {
    WeightedConstraint weighted = as_weighted(constraint);
    weighted.guard = guard;
    model.weighted.add(weighted);
    return {Row::Kind::weighted, model.weighted.size() - 1};
  }
  if (wants_any_true(*count)) {
    if (guard) literals.push_back(~*guard);
    model.clauses.add(literals);
    return {Row::Kind::clause, model.clauses.clauses() - 1};
  }
  count->guard = guard;
  model.constraints.add(*count);
  return {Row::Kind::constraint, model.constraints.size() - 1};
}

void Model::add_clause(std::span<const Lit> clause, const RowSource& source) {
  declare(*this, clause);
  rows.note({Row::Kind::clause, clauses.clauses()}, source);
  clauses.add(clause);
}

void Model::add_soft_clause(Weight weight, std::span<const Lit> clause, const RowSource& source) {
  count_soft_weight(*this, weight);
  declare(*this, clause);
  rows.note({Row::Kind::soft_clause, soft.weights.size()}, source);
  soft.clauses.add(clause);
  soft.weights.push_back(weight);
}

void Model::add(const Constraint& constraint, const RowSource& source) {
  declare(*this, constraint.literals);
  if (constraint.guard) declare(*this, *constraint.guard);
  rows.note({Row::Kind::constraint, constraints.size()}, source);
  constraints.add(constraint);
}

void Model::add(const Linear& constraint, std::optional<Lit> guard, const RowSource& source) {
  if (constraint.relation == Relation::unequal) {
    GeneralRow row{{{constraint.terms.begin(), constraint.terms.end()}},
                   constraint.relation,
                   constraint.bound};
    if (guard) row.conditions.push_back(*guard);
    return add(row, source);
  }
  rows.note(add_plain(*this, constraint, guard), source);
  declare(*this, constraint.terms);
  if (guard) declare(*this, *guard);
}

void Model::add(const GeneralRow& row, const RowSource& source) {
  const Linear linear{row.sum.terms, row.relation, row.bound};
  const bool is_linear =
      row.sum.more_factors.empty() && row.long_numbers.empty() && row.relation != Relation::unequal;
  if (is_linear && !row.weight && !row.is_equivalence && row.conditions.size() <= 1) {
    return add(linear, row.conditions.empty() ? std::optional<Lit>() : row.conditions.front(),
               source);
  }
  if (row.long_numbers.empty() && !is_within_limit(linear.terms))
    throw weight_limit_error("constraint");
  if (const auto clause = is_linear && row.weight ? as_clause(linear) : std::nullopt) {
    add_soft_clause(*row.weight, *clause, source);
  } else {
    if (row.weight) count_soft_weight(*this, *row.weight);
    rows.note({Row::Kind::general, general.size()}, source);
    general.push_back(row);
  }
  declare(*this, row.sum);
  declare(*this, row.conditions);
}

void Model::minimize(const Polynomial& sum, Weight constant) {
  set_objective(*this, sum, constant, false);
}
void Model::maximize(const Polynomial& sum, Weight constant) {
  set_objective(*this, sum, constant, true);
}
void Model::optimize(IntegerObjective goal) {
  set_objective(*this, {}, 0, goal.maximize);
  integers.objective = std::move(goal);
}

Model with_bound(Model model, std::optional<Weight> bound) {
  if (bound && !model.objective)
    throw InputError("a bound needs an objective, and the model has none");
  model.bound = bound;
  model.is_decision = true;
  return model;
}

}  // namespace amk
