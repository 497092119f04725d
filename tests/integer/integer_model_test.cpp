#include <amk/problems/integer/tighten.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

#include <gtest/gtest.h>

namespace amk {
namespace {

/// Of `count` variables with one domain, under the rule.
std::size_t count_solutions(int count, const Domain& domain, IntegerRow::Rule rule) {
  Model model;
  for (int index = 0; index < count; ++index) model.integers.add_variable({domain});
  model.integers.add_constant(2);
  model.integers.add(std::move(rule));
  return solutions_by_brute_force(model).size();
}

constexpr Int x0{0}, x1{1}, x2{2}, x3{3};

TEST(IntegerRows, HaveTheNumbersOfSolutionsThatCountingGives) {
  EXPECT_EQ(count_solutions(3, {1, 5}, AllDifferentRow{{x0, x1, x2}}), 5 * 4 * 3);
  const LinearRow stars_and_bars{{{1, x0}, {1, x1}, {1, x2}}, Relation::equal, 4};
  EXPECT_EQ(count_solutions(3, {0, 4}, stars_and_bars), 15);
  EXPECT_EQ(count_solutions(3, {1, 3}, ElementRow{x0, 1, {x1, x3}, x2}), 3 + 3);
  EXPECT_EQ(count_solutions(2, {0, 3}, TableRow{{x0, x1}, {0, 1, 3, 3, 4, 0}}), 2);
  // Three tasks of 2 within 0..7 leave one idle step, in one of four places.
  const std::vector<Task> tasks{{x0, x3}, {x1, x3}, {x2, x3}};
  EXPECT_EQ(count_solutions(3, {0, 5}, DisjunctiveRow{tasks}), 6 * 4);
  EXPECT_EQ(count_solutions(3, {0, 5}, CumulativeRow{tasks, {x3, x3, x3}, x3}), 6 * 4);
}

TEST(IntegerRows, DivideAsMiniZincDoes) {
  const auto of = [](Operation operation, Value a, Value b) {
    return evaluate(operation, std::vector{a, b});
  };
  EXPECT_EQ(of(Operation::quotient, -7, 2), -3);
  EXPECT_EQ(of(Operation::remainder, -7, 2), -1);
  EXPECT_EQ(of(Operation::remainder, 7, -2), 1);
  EXPECT_EQ(of(Operation::quotient, 7, 0), std::nullopt);
  EXPECT_EQ(of(Operation::power, -2, 5), -32);
  EXPECT_EQ(of(Operation::power, 2, -1), 0);
  EXPECT_EQ(of(Operation::power, 2, max_value), std::nullopt);
}

TEST(Tightening, LosesNoSolution) {
  for (unsigned seed = 0; seed < 350; ++seed) {
    const std::set<IntegerPoint> solutions = solutions_by_brute_force(seeded_integer_model(seed));
    IntegerModel model = seeded_integer_model(seed).integers;
    // Without its bounds, a variable keeps the values that it had.
    if (seed % 3 == 0) model.variables[0].domain = Domain::all();
    const auto domains = tightened_domains(model);
    for (const IntegerPoint& point : solutions) {
      ASSERT_TRUE(domains) << seed;
      for (std::size_t index = 0; index < domains->size(); ++index) {
        ASSERT_TRUE((*domains)[index].contains(point[index])) << seed;
      }
    }
  }
}

TEST(Tightening, DerivesMissingBounds) {
  IntegerModel model;
  model.variables = {{{0, no_bound}}, {{0, no_bound}}, {Domain::all()}};
  model.add(LinearRow{{{1, x2}, {-1, x0}, {1, x1}}, Relation::equal, 0});
  model.add(LinearRow{{{2, x0}, {3, x1}}, Relation::at_most, 20});
  EXPECT_EQ(tightened_domains(model), (std::vector<Domain>{{0, 10}, {0, 6}, {-6, 10}}));
}

TEST(Tightening, GivesUpOnACycleOverWideDomains) {
  IntegerModel model;
  model.variables = {{{0, max_value}}, {{0, max_value}}};
  model.add(LinearRow{{{1, x0}, {-1, x1}}, Relation::less, 0});
  model.add(LinearRow{{{1, x0}, {-1, x1}}, Relation::greater, 0});
  EXPECT_TRUE(tightened_domains(model));
}

}  // namespace
}  // namespace amk
