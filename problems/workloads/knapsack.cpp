// Take at most one item of each group, for the most profit, within several capacities.
//
// The optimum is known by construction. An item's profit is its weights' sum, plus a bonus of its
// group, minus a flaw. So no choice earns more than the capacities' sum and all the bonuses, and
// one flawless item of each group, which together fill the capacities exactly, earns that much.

#include <amk/problems/model_builder.hpp>
#include <amk/problems/random.hpp>
#include <amk/problems/workloads/workload.hpp>

namespace amk {
namespace {

constexpr int items_per_group = 4;
constexpr std::size_t heaviest_item = 20;
constexpr std::size_t largest_bonus = 20;
constexpr std::size_t largest_flaw = 20;

Weight one_to(std::size_t most, Random& random) {
  return 1 + static_cast<Weight>(random.below(most));
}

}  // namespace

KnownOptimum generate_knapsack(std::span<const int> values) {
  const int groups = values[0];
  Random random(static_cast<std::uint64_t>(values[2]));
  std::vector<std::vector<WeightedLit>> rows(static_cast<std::size_t>(values[1]));
  std::vector<Weight> capacities(rows.size());
  std::vector<WeightedLit> profits;
  Weight optimum = 0;

  ModelBuilder builder;
  for (int group = 0; group < groups; ++group) {
    const Weight bonus = one_to(largest_bonus, random);
    const std::size_t flawless = random.below(items_per_group);
    std::vector<Lit> items;
    for (int place = 1; place <= items_per_group; ++place) {
      const bool is_best = items.size() == flawless;
      const Lit item = items.emplace_back(Var(group * items_per_group + place));
      Weight profit = bonus - (is_best ? 0 : one_to(largest_flaw, random));
      for (std::size_t row = 0; row < rows.size(); ++row) {
        const Weight weight = one_to(heaviest_item, random);
        rows[row].push_back({weight, item});
        profit += weight;
        if (is_best) capacities[row] += weight;
      }
      profits.push_back({profit, item});
      if (is_best) optimum += profit;
    }
    builder.add(at_most(1, items));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    builder.add(Linear{rows[row], Relation::at_most, capacities[row]});
  }
  builder.maximize(profits);
  return {std::move(builder).finish(), static_cast<int>(optimum)};
}

Workload knapsack_workload() {
  return bounded_workload<generate_knapsack>(
      "Knapsack", "The most profit within several capacities, from groups of items",
      {"groups", "rows", "seed", "bound"},
      {.quick = {{5, 2, 1}},
       .typical_to_refute = {{14, 2, 1}, {14, 3, 1}},
       .typical_to_optimize = {{14, 2, 1}},
       .hard = {{16, 2, 1}, {20, 3, 1}}});
}

}  // namespace amk
