#include <amk/cnf/names.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace amk {
namespace {

Model built(std::string_view name, const std::vector<int>& values) {
  return find_by_name(workloads(), name, "workload").build(values);
}

template <class Visit>
void for_each_solution(const Model& model, Visit visit) {
  for (int bits = 0; bits < 1 << model.variables; ++bits) {
    Assignment values(model.variables);
    for (int var = 1; var <= model.variables; ++var) {
      if ((bits >> (var - 1) & 1) != 0) values.make_true(Var(var));
    }
    if (!find_violation(model, values)) visit(values);
  }
}

int count_solutions(const Model& model) {
  int solutions = 0;
  for_each_solution(model, [&](const Assignment&) { ++solutions; });
  return solutions;
}

TEST(Workloads, HaveThePublishedOptimaByBruteForce) {
  struct Optimum {
    const char* workload;
    std::vector<int> values;
    int step;
  };
  for (auto [workload, values, step] : std::vector<Optimum>{{"Pigeonhole", {2, 2, 4}, 1},
                                                            {"Pigeonhole", {3, 1, 3}, 1},
                                                            {"NoSquare", {3, 7}, 1},
                                                            {"NoSquare", {4, 12}, 1},
                                                            {"Zarankiewicz", {3, 6}, 1},
                                                            {"Zarankiewicz", {4, 9}, 1},
                                                            {"Queens", {3, 1}, -1},
                                                            {"Queens", {4, 2}, -1},
                                                            {"NoProgression", {14, 8}, 1}}) {
    EXPECT_GT(count_solutions(built(workload, values)), 0) << workload;
    values.back() += step;
    EXPECT_EQ(count_solutions(built(workload, values)), 0) << workload;
  }
  EXPECT_EQ(count_solutions(built("Exactly", {10, 5})), 252);
  EXPECT_EQ(count_solutions(built("Clash", {10, 5})), 0);
}

/// The best cost over all assignments.
std::optional<Weight> brute_force_optimum(const Model& model) {
  std::optional<Weight> least;
  for_each_solution(model, [&](const Assignment& values) {
    const Weight penalty = penalty_of(model, values);
    least = std::min(least.value_or(penalty), penalty);
  });
  return least ? std::optional(model.objective->cost(*least)) : std::nullopt;
}

TEST(Workloads, GeneratedOptimaAgreeWithBruteForce) {
  for (int seed = 1; seed <= 6; ++seed) {
    for (const KnownOptimum& problem :
         {generate_cover(std::array{13, seed % 2, seed}),
          generate_knapsack(std::array{3, 1 + seed % 3, seed}),
          generate_roster(std::array{4, 1, 5, seed}), generate_roster(std::array{2, 2, 3, seed})}) {
      EXPECT_EQ(brute_force_optimum(problem.model), problem.optimum) << "seed " << seed;
    }
  }
}

TEST(Workloads, ABoundIsMetAtTheOptimumAndNotPastIt) {
  const int most = generate_knapsack(std::array{3, 2, 1}).optimum;
  EXPECT_GT(count_solutions(built("Knapsack", {3, 2, 1, most})), 0);
  EXPECT_EQ(count_solutions(built("Knapsack", {3, 2, 1, most + 1})), 0);
  const int fewest = generate_cover(std::array{12, 1, 1}).optimum;
  EXPECT_GT(count_solutions(built("Cover", {12, 1, 1, fewest})), 0);
  EXPECT_EQ(count_solutions(built("Cover", {12, 1, 1, fewest - 1})), 0);
}

std::vector<Lit> literals_of(const Model& model) {
  return {model.constraints[0].literals.begin(), model.constraints[0].literals.end()};
}

TEST(LiteralOrder, PermutesAndKeepsTheSolutions) {
  const Model model = built("NoProgression", {12, 5});
  for (const auto& [name, order] : literal_orders) {
    const Model result = reordered(model, order, 3);
    EXPECT_TRUE(std::ranges::is_permutation(literals_of(result), literals_of(model))) << name;
    EXPECT_EQ(count_solutions(result), count_solutions(model)) << name;
  }
  EXPECT_EQ(literals_of(reordered(model, Order::given)), literals_of(model));
  EXPECT_NE(literals_of(reordered(model, Order::random, 3)), literals_of(model));
}

TEST(LiteralOrder, GroupedBringsTogetherLiteralsThatShareClauses) {
  // Five triples that the numbering spreads apart: v, v + 5 and v + 10.
  Model model = built("Exactly", {15, 5});
  for (int var = 1; var <= 5; ++var) model.clauses.add(Var(var), ~Var(var + 5), Var(var + 10));
  const auto order = literals_of(reordered(reordered(model, Order::random), Order::grouped));
  for (std::size_t index = 0; index < order.size(); ++index) {
    EXPECT_EQ(order[index].dimacs() % 5, order[index - index % 3].dimacs() % 5);
  }
}

}  // namespace
}  // namespace amk
