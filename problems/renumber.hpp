#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// A nameless copy of the model over 1..variables, in which variable v is `new_number(v)`.
/// Model::helpers keeps its meaning only if the helpers stay last.
template <class NewNumber>
Model renumbered(const Model& model, int variables, NewNumber new_number) {
  const auto rename = [&](Lit lit) {
    const Lit positive(new_number(lit.var().number()));
    return lit.negative() ? ~positive : positive;
  };
  Model result;
  result.variables = variables;
  result.helpers = model.helpers;
  result.values_as_bits = model.values_as_bits;
  const auto words = model.clauses.words();
  std::int32_t* out = result.clauses.append(words.size(), model.clauses.clauses());
  for (const std::int32_t word : words) *out++ = word == 0 ? 0 : rename(Lit(word)).dimacs();

  std::vector<Lit> literals;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    Constraint constraint = model.constraints[index];
    literals.clear();
    for (const Lit lit : constraint.literals) literals.push_back(rename(lit));
    constraint.literals = literals;
    if (constraint.guard) constraint.guard = rename(*constraint.guard);
    result.constraints.add(constraint);
  }

  std::vector<WeightedLit> terms;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    WeightedConstraint constraint = model.weighted[index];
    terms.assign(constraint.terms.begin(), constraint.terms.end());
    for (WeightedLit& term : terms) term.literal = rename(term.literal);
    constraint.terms = terms;
    if (constraint.guard) constraint.guard = rename(*constraint.guard);
    result.weighted.add(constraint);
  }

  result.objective = model.objective;
  if (result.objective) {
    for (WeightedLit& term : result.objective->terms) term.literal = rename(term.literal);
    for (Var& variable : result.objective->relaxations) variable = rename(variable).var();
  }
  result.shown = model.shown;
  if (result.shown) {
    for (Var& variable : *result.shown) variable = rename(variable).var();
  }
  return result;
}

}  // namespace amk
