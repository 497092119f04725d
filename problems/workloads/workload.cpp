// The table of workloads, and the models whose answers are known from mathematics.

#include <amk/problems/random.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <cstdlib>

namespace amk {
namespace {

/// At most k of n, and at least k+1 of the same in a shuffled order. The shuffle keeps the two
/// encodings from sharing their structure, which is what makes the solver search.
Model clash_model(std::span<const int> values) {
  Model model;
  model.variables = values[0];
  std::vector<Lit> literals = first_variables(model.variables);
  model.constraints.add(at_most(values[1], literals));
  Random(static_cast<std::uint64_t>(model.variables)).shuffle(literals);
  model.constraints.add(at_least(values[1] + 1, literals));
  return model;
}

/// Each pigeon sits in a hole, and no hole is over its capacity. Holes times capacity pigeons fit.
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

/// Points of a grid, no four of them the corners of an axis-parallel square. Optima: OEIS A227133.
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

/// Ones in a square matrix, with no two rows and two columns that cross in four ones.
/// Optima: OEIS A072567.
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

/// Queens that occupy or attack every square of a board. Optima: OEIS A075458.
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

/// Numbers from 1..size, no three of them evenly spaced. Optima: OEIS A003002.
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

/// Each entry lists the values of a workload's keys.
using Sizes = std::vector<std::vector<int>>;

/// Both sides of each optimum, in which an entry ends. `step` leads from there to the nearest bound
/// that cannot be met.
std::vector<Instance> around_optima(const Sizes& optima, int step) {
  std::vector<Instance> instances;
  for (const std::vector<int>& optimum : optima) {
    instances.push_back({optimum, true});
    instances.push_back({optimum, false});
    instances.back().values.back() += step;
  }
  return instances;
}

/// Without the bound. Optimising needs other sizes than refuting a bound, to take as long.
struct GeneratedSizes {
  Sizes quick;
  Sizes typical_to_refute;
  Sizes typical_to_optimize;
  Sizes hard;
};

/// Completes a workload whose last key is a bound on a generated model's objective.
Workload generated(Workload workload, KnownOptimum (*generate)(std::span<const int>),
                   const GeneratedSizes& sizes) {
  workload.with_objective = [=](std::span<const int> values) { return generate(values).model; };
  workload.build = [=](std::span<const int> values) {
    const Model stated = with_bound(generate(values).model, values.back());
    return Model(FlatModel(stated, FlatModel::Use::solve).model());
  };
  const auto add = [&](std::vector<Instance>& instances, const Sizes& list, bool satisfiable) {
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
  return workload;
}

}  // namespace

Model exactly_model(std::span<const int> values) {
  Model model;
  model.variables = values[0];
  model.constraints.add(exactly(values[1], first_variables(model.variables)));
  return model;
}

std::span<const Workload> workloads() {
  static const std::vector<Workload> table{
      {"Exactly", "Exactly k of n", {"n", "k"}, exactly_model, true},
      {"Clash",
       "At most k of n, and at least k+1 in another order",
       {"n", "k"},
       clash_model,
       false},
      {.name = "Pigeonhole",
       .summary = "Pigeons in holes of one capacity",
       .keys = {"holes", "capacity", "pigeons"},
       .build = pigeonhole_model,
       .quick = around_optima({{7, 1, 7}, {4, 2, 8}}, 1),
       .typical = around_optima({{8, 1, 8}, {9, 1, 9}, {5, 2, 10}}, 1),
       .hard = around_optima({{9, 1, 9}, {10, 1, 10}, {5, 2, 10}, {6, 2, 12}, {4, 4, 16}}, 1)},
      {.name = "NoSquare",
       .summary = "Grid points without an axis-parallel square",
       .keys = {"size", "points"},
       .build = no_square_model,
       .quick = around_optima({{6, 24}}, 1),
       .typical = around_optima({{6, 24}}, 1),
       .hard = around_optima({{7, 32}, {8, 41}}, 1)},
      {.name = "Zarankiewicz",
       .summary = "Ones in a matrix without a 2x2 of ones",
       .keys = {"size", "ones"},
       .build = zarankiewicz_model,
       .quick = around_optima({{5, 12}}, 1),
       .typical = around_optima({{5, 12}}, 1),
       .hard = around_optima({{6, 16}}, 1)},
      {.name = "Queens",
       .summary = "Queens that dominate a board",
       .keys = {"size", "queens"},
       .build = queens_model,
       .quick = around_optima({{7, 4}}, -1),
       .typical = around_optima({{8, 5}}, -1),
       .hard = around_optima({{8, 5}, {9, 5}}, -1)},
      {.name = "NoProgression",
       .summary = "Numbers without a three-term progression",
       .keys = {"size", "members"},
       .build = no_progression_model,
       .quick = around_optima({{30, 12}}, 1),
       .typical = around_optima({{40, 15}}, 1),
       .hard = around_optima({{40, 15}, {50, 16}}, 1)},
      generated({"Cover",
                 "The fewest sites that serve all customers",
                 {"sites", "mixed", "seed", "bound"}},
                generate_cover,
                {.quick = {{30, 1, 1}},
                 .typical_to_refute = {{150, 0, 1}, {50, 1, 1}},
                 .typical_to_optimize = {{1000, 1, 1}},
                 .hard = {{300, 0, 1}, {70, 1, 1}, {3000, 1, 1}}}),
      generated({"Knapsack",
                 "The most profit within several capacities, from groups of items",
                 {"groups", "rows", "seed", "bound"}},
                generate_knapsack,
                {.quick = {{5, 2, 1}},
                 .typical_to_refute = {{12, 2, 1}, {8, 3, 1}},
                 .typical_to_optimize = {{11, 2, 1}},
                 .hard = {{16, 2, 1}, {10, 3, 1}}}),
      generated({"Roster",
                 "A nurses' roster that refuses the fewest wishes",
                 {"nurses", "days", "heaviest", "seed", "bound"}},
                generate_roster,
                {.quick = {{7, 7, 1, 1}},
                 .typical_to_refute = {{14, 12, 1, 1}},
                 .typical_to_optimize = {{10, 7, 5, 1}, {28, 5, 5, 1}},
                 .hard = {{14, 14, 1, 1}, {14, 10, 5, 1}}}),
  };
  return table;
}

}  // namespace amk
