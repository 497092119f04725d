// Each pigeon sits in a hole, and no hole is over its capacity. Holes times capacity pigeons fit.

#include <amk/problems/workloads/workload.hpp>

namespace amk {
namespace {

Model pigeonhole_model(std::span<const int> values) {
  const int holes = values[0];
  const int capacity = values[1];
  const int pigeons = values[2];
  const auto sits = [&](int pigeon, int hole) { return Var(pigeon * holes + hole + 1); };
  Model model;
  model.variables = pigeons * holes;
  std::vector<Lit> literals;
  for (int pigeon = 0; pigeon < pigeons; ++pigeon) {
    literals.clear();
    for (int hole = 0; hole < holes; ++hole) literals.emplace_back(sits(pigeon, hole));
    model.clauses.add(literals);
  }
  for (int hole = 0; hole < holes; ++hole) {
    literals.clear();
    for (int pigeon = 0; pigeon < pigeons; ++pigeon) literals.emplace_back(sits(pigeon, hole));
    model.constraints.add(at_most(capacity, literals));
  }
  return model;
}

}  // namespace

Workload pigeonhole_workload() {
  return {"Pigeonhole",
          "Pigeons in holes of one capacity",
          {"holes", "capacity", "pigeons"},
          pigeonhole_model,
          around_optima({{7, 1, 7}, {4, 2, 8}}, 1),
          around_optima({{9, 1, 9}, {10, 1, 10}, {5, 2, 10}, {6, 2, 12}, {4, 4, 16}}, 1),
          std::nullopt,
          around_optima({{8, 1, 8}, {9, 1, 9}, {5, 2, 10}}, 1)};
}

}  // namespace amk
