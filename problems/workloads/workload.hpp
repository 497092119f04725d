#pragma once

#include <amk/cnf/variable_pool.hpp>
#include <amk/problems/flat_model.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace amk {

/// One problem of a workload.
struct Instance {
  /// The values of the workload's keys, in their order.
  std::vector<int> values;
  /// Known from mathematics or from an exact method of its own, never from a solver.
  bool satisfiable;
};

/// A family of models with known answers.
struct Workload {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> keys;
  /// The model is flat.
  Model (*build)(std::span<const int> values);
  /// Empty for a workload over n and k, whose instances are the caller's choice.
  /// Otherwise the sizes that take a solver milliseconds, then those that take seconds or more.
  std::vector<Instance> quick;
  std::vector<Instance> hard;
  /// For a workload over n and k: its answer at every 0 < k < n.
  std::optional<bool> always_satisfiable = std::nullopt;
  /// What the default suite measures: searches of tenths of a second.
  std::vector<Instance> typical = {};
  /// If given, the last key is a bound on an objective, and this is the model before the bound. It
  /// takes the other keys' values. A satisfiable instance's bound is the optimum.
  Model (*with_objective)(std::span<const int> values) = nullptr;
};

/// The table that the benchmarks, `amk list` and the tests read.
std::span<const Workload> workloads();

/// Both sides of each optimum. An entry lists the keys' values and ends in the optimum; `step`
/// leads from there to the nearest bound that cannot be met.
std::vector<Instance> around_optima(const std::vector<std::vector<int>>& optima, int step);

/// A model with an objective, and the cost of its best solution.
struct KnownOptimum {
  Model model;
  int optimum;
};

using Generator = KnownOptimum (*)(std::span<const int> values);

/// Instances by the values of all keys but the bound. Optimising needs other sizes than refuting a
/// bound, to take as long.
struct GeneratedSizes {
  std::vector<std::vector<int>> quick;
  std::vector<std::vector<int>> typical_to_refute;
  std::vector<std::vector<int>> typical_to_optimize;
  std::vector<std::vector<int>> hard;
};

/// Fills in the instances of a workload whose last key is a bound.
void add_instances(Workload& workload, Generator generate, const GeneratedSizes& sizes);

template <Generator Generate>
Workload bounded_workload(std::string_view name, std::string_view summary,
                          std::vector<std::string_view> keys, const GeneratedSizes& sizes) {
  const auto build = [](std::span<const int> values) {
    const Model stated = with_bound(Generate(values).model, values.back());
    return Model(FlatModel(stated, FlatModel::Use::solve).model());
  };
  Workload workload{name, summary, std::move(keys), build, {}, {}};
  workload.with_objective = [](std::span<const int> values) { return Generate(values).model; };
  add_instances(workload, Generate, sizes);
  return workload;
}

KnownOptimum generate_cover(std::span<const int> values);
KnownOptimum generate_knapsack(std::span<const int> values);
KnownOptimum generate_roster(std::span<const int> values);

Workload exactly_workload();
Workload clash_workload();
Workload pigeonhole_workload();
Workload no_square_workload();
Workload zarankiewicz_workload();
Workload queens_workload();
Workload no_progression_workload();
Workload cover_workload();
Workload knapsack_workload();
Workload roster_workload();

}  // namespace amk
