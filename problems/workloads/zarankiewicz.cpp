// Ones in a square matrix, with no two rows and two columns that cross in four ones.
// Optima: OEIS A072567.

#include <amk/problems/workloads/workload.hpp>

namespace amk {
namespace {

Model zarankiewicz_model(std::span<const int> values) {
  const int size = values[0];
  const auto one = [&](int row, int column) { return Var(row * size + column + 1); };
  Model model;
  model.variables = size * size;
  for (int top = 0; top < size; ++top) {
    for (int bottom = top + 1; bottom < size; ++bottom) {
      for (int left = 0; left < size; ++left) {
        for (int right = left + 1; right < size; ++right) {
          model.clauses.add(~one(top, left), ~one(top, right), ~one(bottom, left),
                            ~one(bottom, right));
        }
      }
    }
  }
  model.constraints.add(at_least(values[1], first_variables(model.variables)));
  return model;
}

}  // namespace

Workload zarankiewicz_workload() {
  return {"Zarankiewicz",
          "Ones in a matrix without a 2x2 of ones",
          {"size", "ones"},
          zarankiewicz_model,
          around_optima({{5, 12}}, 1),
          around_optima({{6, 16}}, 1),
          std::nullopt,
          around_optima({{5, 12}}, 1)};
}

}  // namespace amk
