// Queens that occupy or attack every square of a board. Optima: OEIS A075458.

#include <amk/problems/workloads/workload.hpp>

#include <cstdlib>

namespace amk {
namespace {

Model queens_model(std::span<const int> values) {
  const int size = values[0];
  Model model;
  model.variables = size * size;
  std::vector<Lit> attackers;
  for (int square = 0; square < model.variables; ++square) {
    attackers.clear();
    for (int from = 0; from < model.variables; ++from) {
      const int rows = std::abs(from / size - square / size);
      const int columns = std::abs(from % size - square % size);
      if (rows == 0 || columns == 0 || rows == columns) attackers.emplace_back(from + 1);
    }
    model.clauses.add(attackers);
  }
  model.constraints.add(at_most(values[1], first_variables(model.variables)));
  return model;
}

}  // namespace

Workload queens_workload() {
  return {"Queens",     "Queens that dominate a board", {"size", "queens"},
          queens_model, around_optima({{7, 4}}, -1),    around_optima({{8, 5}, {9, 5}}, -1),
          std::nullopt, around_optima({{8, 5}}, -1)};
}

}  // namespace amk
