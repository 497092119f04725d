// Numbers from 1..size, no three of them evenly spaced. Optima: OEIS A003002.

#include <amk/problems/workloads/workload.hpp>

namespace amk {
namespace {

Model no_progression_model(std::span<const int> values) {
  Model model;
  model.variables = values[0];
  for (int first = 1; first <= model.variables; ++first) {
    for (int gap = 1; first + 2 * gap <= model.variables; ++gap) {
      model.clauses.add(~Var(first), ~Var(first + gap), ~Var(first + 2 * gap));
    }
  }
  model.constraints.add(at_least(values[1], first_variables(model.variables)));
  return model;
}

}  // namespace

Workload no_progression_workload() {
  return {"NoProgression",
          "Numbers without a three-term progression",
          {"size", "members"},
          no_progression_model,
          around_optima({{30, 12}}, 1),
          around_optima({{40, 15}, {50, 16}}, 1),
          std::nullopt,
          around_optima({{40, 15}}, 1)};
}

}  // namespace amk
