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
  std::function<Model(std::span<const int> values)> build = nullptr;
  /// For a workload over n and k, whose instances are the caller's choice: its answer at every 0 <
  /// k < n.
  std::optional<bool> always_satisfiable = std::nullopt;
  /// These take a solver milliseconds, tenths of a second, and seconds or more. The default suite
  /// measures the typical ones.
  std::vector<Instance> quick = {};
  std::vector<Instance> typical = {};
  std::vector<Instance> hard = {};
  /// If given, the last key is a bound on an objective, and this is the model before the bound. It
  /// takes the other keys' values. A satisfiable instance's bound is the optimum.
  std::function<Model(std::span<const int> values)> with_objective = nullptr;
};

/// The table that the benchmarks, `amk list` and the tests read.
std::span<const Workload> workloads();

/// Exactly k of n. A solver hardly searches here, so this measures the formula's size.
Model exactly_model(std::span<const int> values);

/// A model with an objective, and the cost of its best solution.
struct KnownOptimum {
  Model model;
  int optimum;
};

KnownOptimum generate_cover(std::span<const int> values);
KnownOptimum generate_knapsack(std::span<const int> values);
KnownOptimum generate_roster(std::span<const int> values);

}  // namespace amk
