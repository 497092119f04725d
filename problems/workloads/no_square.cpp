// Points of a grid, no four of them the corners of an axis-parallel square. Optima: OEIS A227133.

#include <amk/problems/workloads/workload.hpp>

namespace amk {
namespace {

Model no_square_model(std::span<const int> values) {
  const int size = values[0];
  const auto chosen = [&](int row, int column) { return Var(row * size + column + 1); };
  Model model;
  model.variables = size * size;
  for (int top = 0; top < size; ++top) {
    for (int left = 0; left < size; ++left) {
      for (int side = 1; top + side < size && left + side < size; ++side) {
        model.clauses.add(~chosen(top, left), ~chosen(top, left + side), ~chosen(top + side, left),
                          ~chosen(top + side, left + side));
      }
    }
  }
  model.constraints.add(at_least(values[1], first_variables(model.variables)));
  return model;
}

}  // namespace

Workload no_square_workload() {
  return {"NoSquare",
          "Grid points without an axis-parallel square",
          {"size", "points"},
          no_square_model,
          around_optima({{6, 24}}, 1),
          around_optima({{7, 32}, {8, 41}}, 1),
          std::nullopt,
          around_optima({{6, 24}}, 1)};
}

}  // namespace amk
