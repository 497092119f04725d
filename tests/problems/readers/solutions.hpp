#pragma once

// A small model's solutions, by trying every assignment.

#include <amk/problems/flat_model.hpp>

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

inline Model flattened(const Model& stated) {
  return FlatModel(stated, FlatModel::Use::solve).model();
}

/// For each assignment of the stated variables that can be completed in the flat model: the
/// completions.
inline std::map<unsigned, std::vector<Assignment>> solutions_of(const Model& stated) {
  const Model flat = flattened(stated);
  std::map<unsigned, std::vector<Assignment>> solutions;
  for (unsigned bits = 0; bits < 1U << flat.variables; ++bits) {
    const Assignment values = assignment_of(bits, flat.variables);
    if (!find_violation(flat, values))
      solutions[bits & ((1U << stated.variables) - 1)].push_back(values);
  }
  return solutions;
}

/// The best cost in the flat model, if there is a solution.
inline std::optional<Weight> optimum_of(const Model& stated) {
  const Model flat = flattened(stated);
  std::optional<Weight> least;
  for (const auto& [bits, completions] : solutions_of(stated)) {
    const Weight penalty = penalty_of(flat, completions.front());
    least = std::min(penalty, least.value_or(penalty));
  }
  return least ? std::optional(flat.objective->cost(*least)) : std::nullopt;
}

}  // namespace amk::test
