#include <amk/bench/cases/suites.hpp>
#include <amk/cnf/names.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace amk {
namespace {

using Point = std::pair<int, int>;
using Grid = std::vector<Point>;
using Names = std::vector<std::string_view>;

constexpr std::size_t max_grid_points = 10'000;
const std::vector other_orders{Order::random, Order::grouped};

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

bool any_policy(const Policy& /*policy*/) { return true; }

PolicyFilter named(Names names) {
  return [names = std::move(names)](const Policy& policy) {
    return std::ranges::count(names, policy.encodings_name()) > 0;
  };
}

Block on_grid(std::string_view name, const Grid& points, std::vector<SolverSpec> solvers,
              PolicyFilter wants = any_policy) {
  const bool satisfiable =
      name == encode_workload || *find_by_name(workloads(), name, "workload").always_satisfiable;
  Block block{name, {}, std::move(solvers), std::move(wants)};
  for (const auto& [n, k] : points) block.instances.push_back({{n, k}, satisfiable});
  return block;
}

std::vector<Instance> with_answer(bool satisfiable, std::vector<Instance> instances) {
  std::erase_if(instances, [&](const Instance& one) { return one.satisfiable != satisfiable; });
  return instances;
}

Block optimizing(const Workload& workload, const std::vector<Instance>& instances,
                 std::vector<SolverSpec> solvers, PolicyFilter wants = any_policy) {
  Block block{workload.name, {}, std::move(solvers), std::move(wants), {Order::given}, true};
  if (workload.with_objective) block.instances = with_answer(true, instances);
  return block;
}

/// One encoding of each family that is worth a modeller's thought. Every further contender costs
/// time, and widens the intervals of all.
PolicyFilter serious_for(const Model& model) {
  const std::string_view topic = topic_of(model);
  if (topic == "at-most-one") {
    return named({"Auto", "Seq", "Compact", "Ladder", "Bitwise", "Commander", "Product"});
  }
  if (topic == "many counters") return named({"Auto", "Seq", "Totalizer", "Compact"});
  if (topic != "weights") return named({"Auto", "Seq", "Totalizer", "Adder", "Compact"});
  return named({"Auto", "Compact+weighted=Bdd", "Compact+weighted=GenTotalizer",
                "Compact+weighted=ModTotalizer", "Compact+weighted=Watchdog"});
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

/// Searches one step past the optimum. On the satisfiable side luck decides the time, and it takes
/// the full suite's replicates to see past that.
void add_typical_searches(std::vector<Block>& blocks, const Workload& workload, const Solvers& on) {
  for (const Instance& instance : with_answer(false, workload.typical)) {
    const PolicyFilter serious = serious_for(workload.build(instance.values));
    blocks.push_back({workload.name, {instance}, on.cadical, serious});
  }
  const auto is_a_strategy = [](const Policy& policy) { return !policy.objective; };
  blocks.push_back(optimizing(workload, workload.typical, on.cadical, is_a_strategy));
}

/// What the solver, its options and the literals' order do, on searches that are short.
void add_factors(std::vector<Block>& blocks, const Workload& workload, const Solvers& on) {
  const std::vector<Instance> search{with_answer(false, workload.quick).back()};
  const PolicyFilter two = named({"Seq", "Compact"});
  const PolicyFilter serious = serious_for(workload.build(search[0].values));
  blocks.push_back({workload.name, search, on.cadical, serious});
  blocks.push_back({workload.name, search, on.cadical, two, other_orders});
  blocks.push_back({workload.name, search, on.factoring, two});
  blocks.push_back({workload.name, search, on.z3, named({"Totalizer", "Compact", "Native"})});
}

Block at_widths(std::string_view workload, const std::vector<int>& widths, const Solvers& on,
                PolicyFilter wants = any_policy) {
  Block block{workload, {}, on.cadical, std::move(wants)};
  for (const int width : widths) block.instances.push_back({{width}, true});
  return block;
}

std::vector<Block> integer_suite(const Solvers& on) {
  std::vector<Block> blocks;
  for (const IntegerWorkload& workload : integer_workloads()) {
    blocks.push_back(at_widths(workload.name, workload.widths, on));
  }
  return blocks;
}

std::vector<Block> quick_suite(const Solvers& on) {
  // On sums of wide domains, Direct takes seconds where the others take milliseconds.
  const PolicyFilter for_sums = std::not_fn(named({"Auto+integer=Direct"}));
  const PolicyFilter base = named({"Naive", "Seq"});
  const Grid large{{20, 1},  {20, 2},  {20, 5},  {20, 10},  {20, 15}, {20, 19},
                   {24, 12}, {100, 1}, {100, 2}, {100, 10}, {100, 50}};
  std::vector<Block> blocks{
      on_grid("Exactly", grid(range(4, 14), every_k) + grid({16}, spread_of_k) + large, on.cadical,
              base),
      on_grid("Exactly", grid({4, 6, 8, 10, 12}, every_k) + grid({16}, few_k), on.z3, base),
      on_grid("Clash", {{12, 3}, {12, 6}, {14, 3}, {14, 6}, {16, 3}, {16, 6}}, on.cadical,
              named({"Naive", "Seq", "Totalizer", "Adder", "Compact"})),
      on_grid(encode_workload,
              {{20, 1}, {20, 10}, {1000, 1}, {1000, 10}, {1000, 500}, {10000, 100}}, {}),
      at_widths("JobShop", {64}, on),
      at_widths("JobShop", {512, 4096}, on, for_sums),
      at_widths("Packing", {16, 128}, on, for_sums),
      at_widths("LatinSquare", {20, 30}, on),
  };
  for (const Workload& workload : workloads()) {
    if (workload.typical.empty()) continue;
    add_typical_searches(blocks, workload, on);
    if (!workload.with_objective) add_factors(blocks, workload, on);
  }
  return blocks;
}

std::vector<Block> ci_suite(const Solvers& on) {
  const auto wants = [few = named({"Auto", "Seq", "Totalizer", "Compact", "Native"})](
                         const Policy& policy) { return few(policy) || policy.weighted; };
  std::vector<Block> blocks{
      on_grid("Exactly", {{8, 4}, {12, 1}, {14, 7}}, on.both),
      on_grid("Exactly", {{100, 10}}, on.cadical),
      on_grid("Clash", {{12, 1}, {14, 7}}, on.both),
      on_grid(encode_workload, {{1000, 1}, {1000, 100}, {10000, 100}}, {}),
  };
  for (const Workload& workload : workloads()) {
    blocks.push_back({workload.name, workload.quick, on.both, wants});
    blocks.push_back(optimizing(workload, workload.quick, on.cadical));
  }
  return blocks;
}

std::vector<Block> full_suite(const Solvers& on) {
  const Grid large = grid({50, 100, 300, 1000}, usual_k);
  std::vector<Block> blocks{
      on_grid("Exactly", grid(range(4, 24), every_k), on.both, named({"Naive", "Seq"})),
      on_grid("Exactly", {{12, 1}, {12, 6}, {14, 7}, {20, 1}, {20, 10}, {500, 250}}, on.both),
      on_grid("Exactly", grid({8, 16, 24}, spread_of_k) + large, on.both),
      on_grid("Clash", grid({8, 12, 14, 16, 18, 20, 22, 24}, spread_of_k), on.both),
      on_grid(encode_workload,
              grid({20}, spread_of_k) + large + Grid{{1000, 100}, {10000, 1}, {10000, 100}}, {}),
  };
  for (const Workload& workload : workloads()) {
    for (const std::vector<Instance>& instances :
         {workload.quick, workload.typical, workload.hard}) {
      blocks.push_back(optimizing(workload, instances, on.both));
      blocks.push_back({workload.name, instances, on.both});
      blocks.push_back({workload.name, instances, on.factoring});
      blocks.push_back({workload.name, instances, on.cadical, any_policy, other_orders});
    }
  }
  std::ranges::move(integer_suite(on), std::back_inserter(blocks));
  return blocks;
}

std::vector<int> bounds_at(int n, const std::vector<Bound>& bounds) {
  std::vector<int> values;
  for (const Bound& bound : bounds) {
    if (const auto k = bound.at(n); 0 <= k && k <= n) values.push_back(static_cast<int>(k));
  }
  return values;
}

std::vector<Block> own_grid(const Settings& settings, const Solvers& on) {
  const Grid points = grid(settings.n.empty() ? range(4, 24) : settings.n, [&](int n) {
    return settings.k.empty() ? usual_k(n) : bounds_at(n, settings.k);
  });
  if (points.empty()) throw InputError("--amk_n and --amk_k give no pair with k at most n");
  std::vector<Block> blocks;
  for (const Workload& workload : workloads()) {
    if (workload.always_satisfiable) blocks.push_back(on_grid(workload.name, points, on.both));
  }
  blocks.push_back(on_grid(encode_workload, points, {}));
  return blocks;
}

}  // namespace

std::string_view topic_of(const Model& model) {
  if (model.weighted.size() > 0) return "weights";
  int counters = 0;
  for (const Constraint row : model.constraints) counters += row.at_most > 1 ? 1 : 0;
  if (counters == 0) return "at-most-one";
  return counters == 1 ? "long counter" : "many counters";
}

std::vector<Block> suite_blocks(const Settings& settings) {
  const Solvers solvers;
  if (!settings.n.empty() || !settings.k.empty()) return own_grid(settings, solvers);
  if (settings.is_custom) return {};
  if (settings.suite == Suite::integers) return integer_suite(solvers);
  if (settings.suite == Suite::ci) return ci_suite(solvers);
  return settings.suite == Suite::full ? full_suite(solvers) : quick_suite(solvers);
}

}  // namespace amk
