#include <amk/cnf/errors.hpp>
#include <amk/problems/model_builder.hpp>
#include <amk/problems/renumber.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace amk {
namespace {

/// Holds any sum of 64-bit numbers.
using Wide = __int128;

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

Weight within_limit(Wide total, const char* owner) {
  if (total > max_weight_sum) throw weight_limit_error(owner);
  return static_cast<Weight>(total);
}

Wide divide_down(Wide value, Wide divisor) {
  return divisor == 1 ? value : value / divisor - (value % divisor < 0 ? 1 : 0);
}

std::optional<Wide> lowest_sum(const Linear& constraint) {
  if (constraint.relation < Relation::equal) return std::nullopt;
  return Wide{constraint.bound} + (constraint.relation == Relation::greater ? 1 : 0);
}

std::optional<Wide> highest_sum(const Linear& constraint) {
  if (constraint.relation > Relation::equal) return std::nullopt;
  return Wide{constraint.bound} - (constraint.relation == Relation::less ? 1 : 0);
}

WeightedConstraint as_weighted(const Linear& constraint) {
  within_limit(total_size(constraint.terms), "constraint");
  // No sum reaches these, so they stand for all bounds beyond them.
  constexpr Wide far = WeightedConstraint::unbounded;
  const auto narrow = [&](Wide sum) { return static_cast<Weight>(std::clamp(sum, -far, far)); };
  return {constraint.terms, narrow(lowest_sum(constraint).value_or(-far)),
          narrow(highest_sum(constraint).value_or(far))};
}

bool wants_any_true(const Constraint& count) {
  return count.at_least == 1 && count.at_most >= std::ssize(count.literals);
}

bool wants_any_false(const Constraint& count) {
  return count.at_least <= 0 && count.at_most == std::ssize(count.literals) - 1;
}

void negate_all(std::vector<Lit>& literals) {
  for (Lit& literal : literals) literal = ~literal;
}

/// Adds up the terms of each variable, in the order of their first appearance.
class MergedTerms {
 public:
  void add(std::span<const WeightedLit> terms, Weight constant, int sign) {
    constant_ += sign * constant;
    for (const auto [weight, literal] : terms) {
      const auto [place, is_new] = places_.try_emplace(literal.var().number(), terms_.size());
      if (is_new) terms_.push_back({0, literal.var()});
      // w ~x = w - w x
      if (literal.negative()) constant_ += sign * weight;
      terms_[place->second].weight += literal.negative() ? -sign * weight : sign * weight;
    }
  }

  /// The sum is the returned constant plus `positive`.
  Weight split(std::vector<WeightedLit>& positive) const {
    Weight constant = constant_;
    for (const auto [weight, literal] : terms_) {
      if (weight > 0) positive.push_back({weight, literal});
      if (weight < 0) positive.push_back({-weight, ~literal});
      constant += std::min<Weight>(weight, 0);
    }
    return constant;
  }

 private:
  std::vector<WeightedLit> terms_;
  std::unordered_map<int, std::size_t> places_;
  Weight constant_ = 0;
};

}  // namespace

LimitError weight_limit_error(std::string_view owner) {
  return LimitError("the " + std::string(owner) + "'s weights add up to more than " +
                    std::to_string(max_weight_sum) + " (2^63 - 2), the limit, without their signs");
}

bool ModelBuilder::can_take(std::span<const WeightedLit> terms) {
  return total_size(terms) <= max_weight_sum || common_size(terms);
}

ModelBuilder::ModelBuilder(const Model& model) {
  const int own = model.own_variables();
  model_ = renumbered(model, own, [&](int number) {
    return number > own ? max_own_variable + (number - own) : number;
  });
  std::optional<Objective> goal = std::exchange(model_.objective, std::nullopt);
  if (!goal) return;
  relaxations_ = goal->relaxations;
  if (goal->max_penalty) require_better_than(goal->cost(*goal->max_penalty + 1));
  if (goal->maximize) {
    for (WeightedLit& term : goal->terms) term.weight = -term.weight;
  }
  // A constant and its terms may each be near the limit, which they were allowed to reach.
  const Wide total = total_size(goal->terms) + size_of(goal->best_cost);
  const Weight size = total < max_weight_sum ? static_cast<Weight>(total) : max_weight_sum;
  const bool is_soft = !goal->maximize && (model.values_as_bits || !relaxations_.empty());
  (is_soft ? soft_ : stated_) = Cost{goal->terms, goal->best_cost, size};
  maximize_ = goal->maximize;
  has_objective_ = true;
}

void ModelBuilder::declare_variables(int count) {
  if (count > max_own_variable) {
    throw LimitError("variable " + std::to_string(count) + " is past the limit of " +
                     std::to_string(max_own_variable));
  }
  model_.variables = std::max(model_.variables, count);
}

void ModelBuilder::note(Lit literal) {
  const int number = literal.var().number();
  if (number <= model_.variables) return;
  const bool is_helper = number > max_own_variable && number - max_own_variable <= model_.helpers;
  if (!is_helper) declare_variables(number);
}

void ModelBuilder::note(std::span<const Lit> literals) {
  for (const Lit literal : literals) note(literal);
}

void ModelBuilder::note(std::span<const WeightedLit> terms) {
  for (const WeightedLit& term : terms) note(term.literal);
}

Lit ModelBuilder::new_helper() {
  if (model_.helpers == max_variable - max_own_variable) {
    throw LimitError("the model needs more helper variables than the limit of " +
                     std::to_string(model_.helpers));
  }
  return Var(max_own_variable + ++model_.helpers);
}

void ModelBuilder::add_clause(std::span<const Lit> clause) {
  note(clause);
  model_.clauses.add(clause);
}

void ModelBuilder::add(const Constraint& constraint) {
  note(constraint.literals);
  if (constraint.guard) note(*constraint.guard);
  model_.constraints.add(constraint);
}

void ModelBuilder::add_as_written(const WeightedConstraint& constraint) {
  within_limit(total_size(constraint.terms), "constraint");
  note(constraint.terms);
  if (constraint.guard) note(*constraint.guard);
  model_.weighted.add(constraint);
}

/// The constraint over literals_, if its weights can be divided out.
std::optional<Constraint> ModelBuilder::as_count(const Linear& constraint) {
  if (constraint.relation == Relation::unequal) return std::nullopt;
  const std::optional<Wide> size = common_size(constraint.terms);
  if (!size) return std::nullopt;
  // The sum is size * (the true literals_ - negated), as -x = ~x - 1.
  literals_.clear();
  std::int64_t negated = 0;
  for (const auto [weight, literal] : constraint.terms) {
    if (weight != 0) literals_.push_back(weight < 0 ? ~literal : literal);
    negated += weight < 0 ? 1 : 0;
  }
  // All counts that cannot be reached mean the same, so one on each side stands for them.
  const auto highest_count_within = [&](Wide sum) {
    return static_cast<std::int64_t>(
        std::clamp<Wide>(divide_down(sum, *size) + negated, -1, std::ssize(literals_)));
  };
  Constraint count{literals_};
  if (const auto sum = lowest_sum(constraint)) count.at_least = highest_count_within(*sum - 1) + 1;
  if (const auto sum = highest_sum(constraint)) count.at_most = highest_count_within(*sum);
  return count;
}

void ModelBuilder::add(const Linear& constraint, std::optional<Lit> guard) {
  note(constraint.terms);
  if (guard) note(*guard);
  if (constraint.relation == Relation::unequal) return add_unequal(constraint, guard);
  std::optional<Constraint> count = as_count(constraint);
  if (!count) {
    WeightedConstraint weighted = as_weighted(constraint);
    weighted.guard = guard;
    model_.weighted.add(weighted);
  } else if (wants_any_true(*count)) {
    if (guard) literals_.push_back(~*guard);
    model_.clauses.add(literals_);
  } else {
    count->guard = guard;
    model_.constraints.add(*count);
  }
}

void ModelBuilder::add_unequal(const Linear& constraint, std::optional<Lit> guard) {
  if (guard) {
    // With the guard false the sum may equal the bound, so one helper could not tell the side.
    const Lit below = reified(constraint.with(Relation::less));
    const Lit above = reified(constraint.with(Relation::greater));
    return model_.clauses.add(below, above, ~*guard);
  }
  if (!can_take(constraint.terms)) throw weight_limit_error("constraint");
  const Lit below = new_helper();
  add(constraint.with(Relation::less), below);
  add(constraint.with(Relation::greater), ~below);
}

Lit ModelBuilder::reified(const Linear& constraint) {
  if (!can_take(constraint.terms)) throw weight_limit_error("constraint");
  const Lit helper = new_helper();
  add(constraint, helper);
  add(constraint.with(opposite(constraint.relation)), ~helper);
  return helper;
}

Lit ModelBuilder::product(std::span<const Lit> factors) {
  note(factors);
  factors_.assign(factors.begin(), factors.end());
  std::ranges::sort(factors_);
  factors_.erase(std::ranges::unique(factors_).begin(), factors_.end());
  if (factors_.size() == 1) return factors_.front();
  const auto rank = static_cast<std::size_t>(product_names_.rank_of(
      {reinterpret_cast<const char*>(factors_.data()), std::span(factors_).size_bytes()}));
  if (rank < products_.size()) return products_[rank];

  const Lit helper = products_.emplace_back(new_helper());
  for (const Lit factor : factors_) model_.clauses.add(~helper, factor);
  negate_all(factors_);
  factors_.push_back(helper);
  model_.clauses.add(factors_);
  return helper;
}

void ModelBuilder::count_soft_weight(Weight weight) {
  within_limit(size_of(weight) + soft_.size + stated_.size, "objective");
  soft_.size += std::abs(weight);
  has_objective_ = true;
}

Lit ModelBuilder::new_relaxation(Weight weight) {
  const Lit helper = new_helper();
  soft_.terms.push_back({weight, helper});
  relaxations_.push_back(helper.var());
  return helper;
}

/// Makes literals_ a soft clause.
void ModelBuilder::charge_clause(Weight weight) {
  if (literals_.empty()) {
    soft_.constant += weight;
  } else if (literals_.size() == 1 || weight < 0) {
    // A reward must be earned: a relaxation helper could claim it with the clause unbroken.
    negate_all(literals_);
    soft_.terms.push_back({weight, product(literals_)});
  } else {
    literals_.push_back(new_relaxation(weight));
    model_.clauses.add(literals_);
  }
}

void ModelBuilder::add_soft_clause(Weight weight, std::span<const Lit> clause) {
  note(clause);
  count_soft_weight(weight);
  literals_.assign(clause.begin(), clause.end());
  if (weight != 0) charge_clause(weight);
}

void ModelBuilder::add_soft(Weight weight, const Linear& constraint) {
  if (!can_take(constraint.terms)) throw weight_limit_error("constraint");
  note(constraint.terms);
  count_soft_weight(weight);
  if (weight == 0) return;
  const std::optional<Constraint> count = as_count(constraint);
  if (count && (wants_any_true(*count) || wants_any_false(*count))) {
    if (!wants_any_true(*count)) negate_all(literals_);
    charge_clause(weight);
  } else if (weight < 0) {
    soft_.terms.push_back({weight, ~reified(constraint)});
  } else {
    add(constraint, ~new_relaxation(weight));
  }
}

void ModelBuilder::set_objective(std::span<const WeightedLit> terms, Weight constant,
                                 bool maximize) {
  const Wide size = total_size(terms) + size_of(constant);
  within_limit(size + soft_.size, "objective");
  note(terms);
  stated_ = {{terms.begin(), terms.end()}, constant, static_cast<Weight>(size)};
  maximize_ = maximize;
  has_objective_ = true;
}

void ModelBuilder::minimize(std::span<const WeightedLit> terms, Weight constant) {
  set_objective(terms, constant, false);
}

void ModelBuilder::maximize(std::span<const WeightedLit> terms, Weight constant) {
  set_objective(terms, constant, true);
}

void ModelBuilder::require_better_than(Weight top) {
  top_ = top;
  has_objective_ = true;
}

Objective ModelBuilder::objective() const {
  const int sign = maximize_ ? -1 : 1;
  MergedTerms merged;
  merged.add(stated_.terms, stated_.constant, sign);
  merged.add(soft_.terms, soft_.constant, 1);
  Objective result;
  result.best_cost = sign * merged.split(result.terms);
  result.maximize = maximize_;
  result.relaxations = relaxations_;
  if (top_) {
    const Wide most = sign * (Wide{*top_} - result.best_cost) - 1;
    if (most < total_size(result.terms)) {
      result.max_penalty = static_cast<Weight>(std::max<Wide>(most, -1));
    }
  }
  return result;
}

Model ModelBuilder::completed(Model model) const {
  if (has_objective_) model.objective = objective();
  if (model.objective && model.objective->max_penalty.value_or(0) < 0) {
    // Said as a clause, so that nobody meets a negative penalty.
    model.objective->max_penalty.reset();
    model.clauses.add(std::span<const Lit>());
  }
  if (model.helpers == 0) return model;
  const int own = model.variables;
  return renumbered(model, own + model.helpers, [&](int number) {
    return number > max_own_variable ? own + (number - max_own_variable) : number;
  });
}

Model ModelBuilder::finish() const& { return completed(copy_of(model_)); }
Model ModelBuilder::finish() && { return completed(std::move(model_)); }

}  // namespace amk
