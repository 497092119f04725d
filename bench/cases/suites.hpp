#pragma once

#include <amk/bench/cases/settings.hpp>
#include <amk/engine/policy.hpp>
#include <amk/problems/workloads/workload.hpp>

namespace amk {

/// The workload that builds at-most-k and runs no solver.
inline constexpr std::string_view encode_workload = "Encode";

using PolicyFilter = std::function<bool(const Policy&)>;

/// Part of a suite: each instance on each solver in each order.
struct Block {
  std::string_view workload;
  std::vector<Instance> instances;
  std::vector<SolverSpec> solvers;
  /// Which of the policies that can take the instance are measured.
  PolicyFilter wants = [](const Policy&) { return true; };
  std::vector<Order> orders = {Order::given};
  /// Whether to find the optimum, in place of meeting the instance's bound.
  bool optimizes = false;
};

/// What matters most in encoding a model, as the `topic` of results spells it.
std::string_view topic_of(const Model& model);

/// What the chosen suite measures, or else the user's own grid of n and k. Blocks may overlap.
std::vector<Block> suite_blocks(const Settings& settings);

}  // namespace amk
