#include <amk/problems/workloads/workload.hpp>

namespace amk {

std::span<const Workload> workloads() {
  static const std::vector table{
      exactly_workload(),      clash_workload(),  pigeonhole_workload(),     no_square_workload(),
      zarankiewicz_workload(), queens_workload(), no_progression_workload(), cover_workload(),
      knapsack_workload(),     roster_workload(),
  };
  return table;
}

std::vector<Instance> around_optima(const std::vector<std::vector<int>>& optima, int step) {
  std::vector<Instance> instances;
  for (const std::vector<int>& optimum : optima) {
    instances.push_back({optimum, true});
    instances.push_back({optimum, false});
    instances.back().values.back() += step;
  }
  return instances;
}

void add_instances(Workload& workload, Generator generate, const GeneratedSizes& sizes) {
  const auto add = [&](std::vector<Instance>& instances, const std::vector<std::vector<int>>& list,
                       bool satisfiable) {
    for (std::vector<int> values : list) {
      const KnownOptimum problem = generate(values);
      const int step = problem.model.objective.value().maximize ? 1 : -1;
      values.push_back(problem.optimum + (satisfiable ? 0 : step));
      instances.push_back({std::move(values), satisfiable});
    }
  };
  for (const bool satisfiable : {true, false}) {
    add(workload.quick, sizes.quick, satisfiable);
    add(workload.typical, satisfiable ? sizes.typical_to_optimize : sizes.typical_to_refute,
        satisfiable);
    add(workload.hard, sizes.hard, satisfiable);
  }
}

}  // namespace amk
