#include <amk/cnf/errors.hpp>
#include <amk/problems/model.hpp>

#include <algorithm>

namespace amk {
namespace {

using Wide = __int128;

/// Finds the soft constraints that a solution breaks, by their relaxation helpers.
class BrokenConstraints {
 public:
  BrokenConstraints(const Model& model, const Assignment& values)
      : values_(values), is_relaxation_(model.variables), is_broken_(model.variables) {
    if (model.objective->relaxations.empty()) return;
    for (const Var helper : model.objective->relaxations) is_relaxation_.make_true(helper);
    model.clauses.for_each_clause([&](auto clause) { check_clause(clause); });
    check_guarded(model.constraints);
    check_guarded(model.weighted);
  }

  bool costs(Lit literal) const {
    return is_relaxation_[literal.var()] ? is_broken_[literal] : values_[literal];
  }

 private:
  bool relaxes(Lit literal) const { return !literal.negative() && is_relaxation_[literal]; }

  void check_clause(std::span<const std::int32_t> clause) {
    std::optional<Lit> helper;
    for (const std::int32_t dimacs : clause) {
      const Lit literal(dimacs);
      if (relaxes(literal)) {
        helper = literal;
      } else if (values_[literal]) {
        return;
      }
    }
    if (helper) is_broken_.make_true(*helper);
  }

  template <class List>
  void check_guarded(const List& list) {
    for (std::size_t index = 0; index < list.size(); ++index) {
      auto constraint = list[index];
      if (!constraint.guard || !relaxes(~*constraint.guard)) continue;
      const Lit helper = ~*constraint.guard;
      constraint.guard.reset();
      if (!holds(constraint, values_)) is_broken_.make_true(helper);
    }
  }

  const Assignment& values_;
  Assignment is_relaxation_;
  Assignment is_broken_;
};

/// Adds "the terms, whose weights are positive, add up to at most `most`", which can be broken.
void add_at_most(Model& model, std::span<const WeightedLit> terms, Weight most) {
  const Weight first = terms.front().weight;
  if (std::ranges::any_of(terms, [&](WeightedLit term) { return term.weight != first; })) {
    return model.weighted.add(sum_at_most(most, terms));
  }
  std::vector<Lit> literals;
  for (const WeightedLit term : terms) literals.push_back(term.literal);
  model.constraints.add(at_most(most / first, literals));
}

}  // namespace

Weight penalty_of(const Model& model, const Assignment& values) {
  if (!model.objective) return 0;
  const BrokenConstraints broken(model, values);
  Weight penalty = 0;
  for (const auto [weight, literal] : model.objective->terms) {
    if (broken.costs(literal)) penalty += weight;
  }
  return penalty;
}

Model with_bound(Model model, std::optional<Weight> bound) {
  if (!model.objective) {
    if (bound) throw InputError("a bound needs an objective, and the model has none");
    return model;
  }
  const Objective objective = std::move(*model.objective);
  model.objective.reset();

  Wide total = 0;
  for (const WeightedLit term : objective.terms) total += term.weight;
  Wide most = objective.max_penalty ? *objective.max_penalty : total;
  if (bound) {
    const Wide above_best = Wide{*bound} - objective.best_cost;
    most = std::min(most, objective.maximize ? -above_best : above_best);
  }
  if (most < 0) {
    model.clauses.add(std::span<const Lit>());
  } else if (most < total) {
    add_at_most(model, objective.terms, static_cast<Weight>(most));
  }
  return model;
}

}  // namespace amk
