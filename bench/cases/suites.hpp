#pragma once

#include <amk/bench/cases/settings.hpp>
#include <amk/engine/policy.hpp>
#include <amk/problems/workloads/workload.hpp>

namespace amk {

/// The workload that builds at-most-k and runs no solver.
inline constexpr std::string_view encode_workload = "Encode";

/// Part of a suite: each instance on each solver in each order.
struct Block {
  std::string_view workload;
  std::vector<Instance> instances;
  std::vector<SolverSpec> solvers;
  std::vector<Order> orders = {Order::given};
  /// Empty for all that can take the instance.
  std::vector<std::string_view> encodings = {};

  bool wants(const Policy& policy) const {
    return encodings.empty() || std::ranges::count(encodings, policy.encodings_name()) > 0;
  }
};

/// What the settings's suite measures, or the grid of its own n and k. Blocks may overlap.
std::vector<Block> suite_blocks(const Settings& settings);

}  // namespace amk
