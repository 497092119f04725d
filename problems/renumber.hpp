#pragma once

#include <amk/problems/model.hpp>

namespace amk {

/// Calls `new_number` for each occurrence of a variable, and gives it the number that this returns.
/// The model is then over 1..variables. Its names stay as they are.
template <class NewNumber>
Model renumbered(Model model, int variables, NewNumber new_number) {
  const auto rename = [&](Lit& literal) {
    const Lit positive(new_number(literal.var().number()));
    literal = literal.negative() ? ~positive : positive;
  };
  const auto rename_in = [&](auto& items) {
    for (auto& item : items) {
      if constexpr (requires { item.guard; }) {
        if (item.guard) rename(*item.guard);
      } else if constexpr (requires { item.literal; }) {
        rename(item.literal);
      } else if constexpr (requires { item.number(); }) {
        item = Var(new_number(item.number()));
      } else {
        rename(item);
      }
    }
  };
  const auto rename_all = [&](auto&... lists) { (rename_in(lists), ...); };

  for (ClauseStore* const store : {&model.clauses, &model.soft.clauses}) {
    for (std::int32_t& word : store->mutable_words()) {
      if (word != 0) word = word < 0 ? -new_number(-word) : new_number(word);
    }
  }
  std::apply(rename_all, model.constraints.fields());
  std::apply(rename_all, model.weighted.fields());
  for (GeneralRow& row : model.general)
    rename_all(row.sum.terms, row.sum.more_factors, row.conditions);
  if (auto& goal = model.objective) {
    rename_all(goal->terms, goal->products.terms, goal->products.more_factors, goal->relaxations);
  }
  if (model.shown) rename_in(*model.shown);
  model.integers.renumber([&](Lit literal) {
    rename(literal);
    return literal;
  });
  model.variables = variables;
  return model;
}

}  // namespace amk
