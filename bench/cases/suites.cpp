#include <amk/bench/cases/suites.hpp>
#include <amk/cnf/names.hpp>

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace amk {
namespace {

using Point = std::pair<int, int>;
using Grid = std::vector<Point>;
using Names = std::vector<std::string_view>;

constexpr std::size_t max_grid_points = 10'000;

std::vector<int> range(int first, int last) {
  std::vector<int> numbers(static_cast<std::size_t>(std::max(0, last - first + 1)));
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// Each n with each k up to it.
Grid grid(const std::vector<int>& sizes, const std::function<std::vector<int>(int)>& bounds_for) {
  std::set<Point> points;
  for (const int n : sizes) {
    for (const int k : bounds_for(n)) {
      if (k <= n) points.emplace(n, k);
    }
    if (points.size() > max_grid_points) {
      throw LimitError(fmt::format("a grid may have {} pairs of n and k at most", max_grid_points));
    }
  }
  return {points.begin(), points.end()};
}

std::vector<int> every_k(int n) { return range(1, n - 1); }
std::vector<int> spread_of_k(int n) { return {1, 2, 3, n / 4, n / 2, n - n / 4, n - 2, n - 1}; }
std::vector<int> few_k(int n) { return {1, n / 4, n / 2}; }
std::vector<int> usual_k(int n) { return n <= 24 ? every_k(n) : std::vector{1, 2, 10, n / 2}; }

Grid operator+(Grid first, const Grid& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Block on_grid(std::string_view name, const Grid& points, std::vector<SolverSpec> solvers,
              Names encodings = {}) {
  const bool satisfiable =
      name == encode_workload || *find_by_name(workloads(), name, "workload").always_satisfiable;
  Block block{name, {}, std::move(solvers), {Order::given}, std::move(encodings)};
  for (const auto& [n, k] : points) block.instances.push_back({{n, k}, satisfiable});
  return block;
}

std::vector<Instance> unsatisfiable(std::vector<Instance> instances) {
  std::erase_if(instances, [](const Instance& instance) { return instance.satisfiable; });
  return instances;
}

/// Without the encodings that would only wait for a slow solver's timeout, seven times over. A
/// formula far past the suite's limit may stay, as its refusal takes no time.
Names light(Names encodings, const Workload& workload) {
  constexpr std::uint64_t heavy_literals = 500'000;
  std::erase_if(encodings, [&](std::string_view name) {
    Policy policy;
    policy.set_encoding(name);
    return policy.has_formula() && std::ranges::any_of(workload.quick, [&](const Instance& one) {
             const std::uint64_t literals =
                 policy.encoder().size(workload.build(one.values)).literals;
             return heavy_literals < literals && literals < 10 * heavy_literals;
           });
  });
  return encodings;
}

struct Solvers {
  std::vector<SolverSpec> both = linked_solvers();
  std::vector<SolverSpec> cadical{SolverSpec("cadical")};
  std::vector<SolverSpec> z3{SolverSpec("z3")};
  /// Empty where CaDiCaL is too old to have the option.
  std::vector<SolverSpec> factoring = cadical[0].settings().find("factor=") == std::string::npos
                                          ? std::vector<SolverSpec>()
                                          : std::vector{SolverSpec("cadical+factor=1")};
};

std::vector<Block> quick_suite(const Solvers& on) {
  const Names base{"Naive", "Seq"};
  const Names leading{"Naive", "Seq", "Totalizer", "Compact", "Native"};
  const Grid large{{100, 1}, {100, 2}, {100, 10}, {100, 50}, {300, 150}};
  std::vector<Block> blocks{
      on_grid("Exactly", grid(range(4, 14), every_k) + grid({16, 20, 24}, spread_of_k), on.cadical,
              base),
      on_grid("Exactly", grid(range(4, 12), every_k) + grid({14, 16}, spread_of_k), on.z3, base),
      on_grid("Exactly", large + Grid{{300, 1}, {500, 250}}, on.cadical, base),
      on_grid("Exactly", {{20, 2}, {20, 10}, {24, 12}, {50, 1}, {50, 25}}, on.z3, base),
      on_grid("Exactly", {{20, 1}, {20, 10}, {100, 10}}, on.cadical),
      on_grid("Exactly", {{12, 6}}, on.z3),
      on_grid("Clash", grid({8, 12, 16}, few_k), on.cadical),
      on_grid("Clash", grid({8, 12}, few_k), on.z3),
      on_grid(encode_workload,
              grid({20, 100, 1000}, [](int n) { return std::vector{1, 2, 10, n / 2}; }) +
                  Grid{{1000, 100}, {10000, 1}, {10000, 100}},
              {}),
  };
  for (const Workload& workload : workloads()) {
    if (workload.quick.empty()) continue;
    // Order and options show where the solver must search, which is on the unsatisfiable side.
    const std::vector<Instance> searching = unsatisfiable(workload.quick);
    blocks.push_back({workload.name, workload.quick, on.cadical});
    blocks.push_back(
        {workload.name, workload.quick, on.z3, {Order::given}, light(leading, workload)});
    blocks.push_back({workload.name,
                      {searching.back()},
                      on.cadical,
                      {Order::random, Order::grouped},
                      {"Seq", "Compact"}});
    if (workload.name == "Pigeonhole") {
      blocks.push_back({workload.name, searching, on.factoring, {Order::given}, leading});
    }
  }
  return blocks;
}

std::vector<Block> ci_suite(const Solvers& on) {
  std::vector<Block> blocks{
      on_grid("Exactly", {{8, 4}, {12, 1}, {14, 7}}, on.both),
      on_grid("Exactly", {{100, 10}}, on.cadical),
      on_grid("Clash", {{12, 1}, {14, 7}}, on.both),
      on_grid(encode_workload, {{1000, 1}, {1000, 100}, {10000, 100}}, {}),
  };
  for (const Workload& workload : workloads()) {
    blocks.push_back({workload.name,
                      workload.quick,
                      on.both,
                      {Order::given},
                      {"Seq", "Totalizer", "Compact", "Native"}});
  }
  return blocks;
}

std::vector<Block> full_suite(const Solvers& on) {
  const Grid large = grid({50, 100, 300, 1000}, usual_k);
  std::vector<Block> blocks{
      on_grid("Exactly", grid(range(4, 24), every_k), on.both, {"Naive", "Seq"}),
      on_grid("Exactly", grid({8, 16, 24}, spread_of_k) + large, on.both),
      on_grid("Clash", grid({8, 12, 14, 16, 18, 20, 22, 24}, spread_of_k), on.both),
      on_grid(encode_workload,
              grid({20}, spread_of_k) + large + Grid{{1000, 100}, {10000, 1}, {10000, 100}}, {}),
  };
  for (const Workload& workload : workloads()) {
    for (const std::vector<Instance>& instances : {workload.quick, workload.hard}) {
      blocks.push_back({workload.name, instances, on.both});
      blocks.push_back({workload.name, instances, on.factoring});
      blocks.push_back({workload.name, instances, on.cadical, {Order::random, Order::grouped}});
    }
  }
  return blocks;
}

std::vector<Block> own_grid(const Settings& settings, const Solvers& on) {
  const Grid points = grid(settings.n.empty() ? range(4, 24) : settings.n,
                           [&](int n) { return settings.k.empty() ? usual_k(n) : settings.k; });
  if (points.empty()) throw InputError("--amk_n and --amk_k give no pair with k at most n");
  std::vector<Block> blocks;
  for (const Workload& workload : workloads()) {
    if (workload.always_satisfiable) blocks.push_back(on_grid(workload.name, points, on.both));
  }
  blocks.push_back(on_grid(encode_workload, points, {}));
  return blocks;
}

}  // namespace

std::vector<Block> suite_blocks(const Settings& settings) {
  const Solvers solvers;
  if (!settings.n.empty() || !settings.k.empty()) return own_grid(settings, solvers);
  if (settings.is_custom) return {};
  if (settings.suite == Suite::ci) return ci_suite(solvers);
  return settings.suite == Suite::full ? full_suite(solvers) : quick_suite(solvers);
}

}  // namespace amk
