#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/integer/boolean_rows.hpp>

#include <algorithm>

namespace amk::integer {

BooleanRows::BooleanRows(Model& model, std::uint64_t max_literals)
    : model_(&model), max_literals_(max_literals), truth_(fresh()) {
  model_->clauses.add(truth_);
}

Lit BooleanRows::fresh() {
  const Var variable = VariablePool(model_->variables).fresh();
  ++model_->variables;
  return variable;
}

void BooleanRows::charge(std::size_t literals) {
  literals_ += literals;
  if (literals_ <= max_literals_) return;
  throw LimitError("the integers take more than " + std::to_string(max_literals_) +
                   " literals; choose another --integer, or raise --max-literals");
}

void BooleanRows::clause(std::span<const Lit> literals) {
  if (literals.size() == 2 && literals[0] == ~literals[1]) return;
  kept_.clear();
  for (const Lit literal : literals) {
    if (literal == truth_) return;
    if (literal != ~truth_) kept_.push_back(literal);
  }
  charge(kept_.size());
  model_->clauses.add(kept_);
}

void BooleanRows::count(const Constraint& constraint) {
  charge(constraint.literals.size());
  model_->constraints.add(constraint);
}

void BooleanRows::sum(const WeightedConstraint& constraint) {
  const Weight first = constraint.terms.front().weight;
  if (std::ranges::any_of(constraint.terms, [&](auto term) { return term.weight != first; })) {
    charge(constraint.terms.size());
    return model_->weighted.add(constraint);
  }
  std::vector<Lit> literals;
  for (const WeightedLit term : constraint.terms) literals.push_back(term.literal);
  count({literals, (constraint.at_least + first - 1) / first, constraint.at_most / first,
         constraint.guard});
}

Lit BooleanRows::all_of(std::vector<Lit> inputs, std::optional<Lit> output) {
  std::erase(inputs, truth_);
  if (std::ranges::find(inputs, ~truth_) != inputs.end()) return ~truth_;
  if (inputs.size() <= 1) return inputs.empty() ? truth_ : inputs.front();
  if (!output) output = fresh();
  for (Lit& input : inputs) {
    implies(*output, input);
    input = ~input;
  }
  inputs.push_back(*output);
  clause(inputs);
  return *output;
}

Lit BooleanRows::any_of(std::vector<Lit> inputs) {
  for (Lit& input : inputs) input = ~input;
  return ~all_of(std::move(inputs));
}

Lit BooleanRows::both(Lit a, Lit b) {
  if (a == b || b == truth_ || a == ~truth_) return a;
  if (a == truth_ || b == ~truth_) return b;
  const auto [low, high] = std::minmax(a, b);
  const std::int64_t key = low.dimacs() * (std::int64_t{1} << 32) + high.dimacs();
  const auto [gate, is_new] = gates_.try_emplace(key, a);
  if (is_new) gate->second = all_of({a, b});
  return gate->second;
}

}  // namespace amk::integer
