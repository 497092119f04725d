#pragma once

// A small model's solutions, by trying every assignment.

#include <amk/problems/model.hpp>

#include <map>

namespace amk::test {

/// Bit 0 is variable 1.
inline Assignment assignment_of(unsigned bits, int variables) {
  Assignment values(variables);
  for (int number = 1; number <= variables; ++number, bits >>= 1) {
    if ((bits & 1) != 0) values.make_true(Var(number));
  }
  return values;
}

/// For each assignment of the modeller's variables that can be completed: the completions.
inline std::map<unsigned, std::vector<Assignment>> solutions_of(const Model& model) {
  std::map<unsigned, std::vector<Assignment>> solutions;
  for (unsigned bits = 0; bits < 1U << model.variables; ++bits) {
    const Assignment values = assignment_of(bits, model.variables);
    if (find_violation(model, values)) continue;
    solutions[bits & ((1U << model.own_variables()) - 1)].push_back(values);
  }
  return solutions;
}

/// The best cost, if there is a solution.
inline std::optional<Weight> optimum_of(const Model& model) {
  std::optional<Weight> least;
  for (const auto& [bits, completions] : solutions_of(with_bound(copy_of(model), std::nullopt))) {
    const Weight penalty = penalty_of(model, completions.front());
    least = std::min(penalty, least.value_or(penalty));
  }
  return least ? std::optional(model.objective->cost(*least)) : std::nullopt;
}

}  // namespace amk::test
