// Take at most one item of each group, for the most profit, within two or three capacities. Profits
// grow with the weights, which makes knapsacks hard. Dynamic programming finds the optimum.
//
// A planted optimum would be simpler, but the linear relaxation would prove it at once, and flatter
// every method that uses one.

#include <amk/problems/random.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <algorithm>
#include <array>

namespace amk {
namespace {

constexpr std::size_t items_per_group = 4;
constexpr std::size_t heaviest_item = 12;
constexpr std::size_t capacity_per_group = 5;
constexpr std::size_t largest_bonus = 10;

/// One amount for each row. A row that is not in use has 0.
using Load = std::array<std::size_t, 3>;

struct Item {
  Load weights{};
  int profit = 0;
};

using ItemGroup = std::array<Item, items_per_group>;

Item random_item(std::size_t rows, Random& random) {
  Item item;
  item.profit = 1 + static_cast<int>(random.below(largest_bonus));
  for (std::size_t row = 0; row < rows; ++row) {
    item.weights.at(row) = 1 + random.below(heaviest_item);
    item.profit += static_cast<int>(item.weights.at(row));
  }
  return item;
}

/// Adds one group after another, and keeps the most profit within each load.
int most_profit(const std::vector<ItemGroup>& groups, const Load& capacity) {
  const auto index = [&](std::size_t first, std::size_t second, std::size_t third) {
    return (third * (capacity[1] + 1) + second) * (capacity[0] + 1) + first;
  };
  std::vector<int> most(index(capacity[0], capacity[1], capacity[2]) + 1);
  for (const ItemGroup& group : groups) {
    const std::vector<int> before = most;
    for (const auto& [weights, profit] : group) {
      const std::size_t taken = index(weights[0], weights[1], weights[2]);
      for (std::size_t third = weights[2]; third <= capacity[2]; ++third) {
        for (std::size_t second = weights[1]; second <= capacity[1]; ++second) {
          for (std::size_t first = weights[0]; first <= capacity[0]; ++first) {
            const std::size_t load = index(first, second, third);
            most[load] = std::max(most[load], before[load - taken] + profit);
          }
        }
      }
    }
  }
  return most.back();
}

}  // namespace

KnownOptimum generate_knapsack(std::span<const int> values) {
  std::vector<ItemGroup> groups(static_cast<std::size_t>(values[0]));
  std::vector<std::vector<WeightedLit>> rows(static_cast<std::size_t>(values[1]));
  Random random(static_cast<std::uint64_t>(values[2]));

  Model model;
  std::vector<WeightedLit> profits;
  for (ItemGroup& group : groups) {
    std::vector<Lit> choices;
    for (Item& item : group) {
      item = random_item(rows.size(), random);
      const Lit taken = choices.emplace_back(Var(static_cast<int>(profits.size()) + 1));
      profits.push_back({item.profit, taken});
      for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].push_back({static_cast<Weight>(item.weights.at(row)), taken});
      }
    }
    model.add(at_most(1, choices));
  }
  Load capacity{};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    capacity.at(row) = capacity_per_group * groups.size();
    model.add(Linear{rows[row], Relation::at_most, static_cast<Weight>(capacity.at(row))});
  }
  model.maximize({profits});
  return {std::move(model), most_profit(groups, capacity)};
}

}  // namespace amk
