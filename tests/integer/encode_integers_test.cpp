#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/encoders/integer/encoding.hpp>
#include <amk/engine/enumerate.hpp>
#include <amk/engine/session.hpp>
#include <amk/engine/verify_integers.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/random.hpp>
#include <amk/problems/workloads/integer_workloads.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

#include "tests/engine/small_models.hpp"

#include <gmock/gmock.h>

namespace amk {
namespace {

class IntegerPolicies : public testing::TestWithParam<Policy> {};

std::vector<Policy> integer_policies() {
  std::vector<Policy> all{{}, {.native = true}};
  for (const IntegerEncoding& encoding : integer_encodings()) all.push_back({.integer = &encoding});
  return all;
}

INSTANTIATE_TEST_SUITE_P(Table, IntegerPolicies, testing::ValuesIn(integer_policies()),
                         [](const auto& one) {
                           const Policy& policy = one.param;
                           return policy.integer ? std::string(policy.integer->name)
                                                 : policy.name();
                         });

TEST_P(IntegerPolicies, AgreeWithBruteForce) {
  const unsigned rounds = GetParam().native ? 4 : 12;
  const IntegerFindings findings = verify_integers(GetParam(), rounds * seeded_row_kinds);
  EXPECT_EQ(findings.fault, "");
  EXPECT_GT(findings.solutions, findings.models);
}

/// Five items of up to three copies each, and the value of each way to pack them, the best first.
std::pair<Model, std::vector<Weight>> bounded_knapsack(std::uint64_t seed) {
  constexpr int items = 5;
  Random random(seed);
  Model model;
  std::vector<IntTerm> sizes;
  IntegerObjective worth;
  worth.maximize = true;
  for (int item = 0; item < items; ++item) {
    const Int copies = model.integers.add_variable({{-1, 2}});
    sizes.push_back({static_cast<Value>(random.below(60)) - 10, copies});
    worth.terms.push_back({static_cast<Value>(random.below(90)), copies});
  }
  const auto room = static_cast<Value>(random.below(100));
  const Relation relation =
      std::array{Relation::at_most, Relation::less, Relation::equal}[seed % 3];
  model.integers.add(LinearRow{sizes, relation, room});
  model.optimize(worth);

  std::vector<Weight> values;
  for (unsigned bits = 0; bits < 1U << 2 * items; ++bits) {
    const auto total = [&](std::span<const IntTerm> terms) {
      Value sum = 0;
      for (const auto [coefficient, x] : terms)
        sum += coefficient * (Value{bits >> 2 * index_of(x) & 3} - 1);
      return sum;
    };
    if (compares(total(sizes), relation, room)) values.push_back(total(worth.terms));
  }
  std::ranges::sort(values, std::greater());
  return {model, values};
}

TEST(IntegerAuto, RanksAKnapsackByBranchAndCutOnItsLinearRow) {
  int closed_trees = 0;
  const auto tally = [&](const std::string& text) {
    closed_trees += text.starts_with("branch and cut:") ? 1 : 0;
  };
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    auto [model, expected] = bounded_knapsack(seed);
    const std::size_t most = 1 + seed % 2 * 5;
    expected.resize(std::min(expected.size(), most));
    const std::span encodings = integer_encodings();
    const std::size_t named = seed % (encodings.size() + 1);
    const Policy policy{.integer = named < encodings.size() ? &encodings[named] : nullptr};
    std::vector<Weight> found;
    enumerate(model, static_cast<std::int64_t>(most), policy, SolverSpec(),
              {.comment = tally, .tuning = small::tiny_tuning(1 + 7 * seed)},
              [&](const Assignment& values) { found.push_back(cost_of(model, values)); });
    ASSERT_EQ(found, expected) << seed;
  }
  EXPECT_GT(closed_trees, 20);
}

TEST(IntegerAuto, KeepsALongSumWholeOnlyInALinearProgram) {
  Model model = bounded_knapsack(0).first;
  EXPECT_EQ(BooleanModel(model).model().weighted.size(), 1U);
  EXPECT_EQ(BooleanModel(model, &find_integer_encoding("Order")).model().weighted.size(), 0U);
  model.integers.add(OperationRow{Operation::maximum, {Int{0}, Int{1}}, Int{2}});
  EXPECT_EQ(BooleanModel(model).model().weighted.size(), 0U);
}

TEST(IntegerAuto, FactorsANumberOverDomainsOfABillion) {
  Model model;
  IntegerModel& integers = model.integers;
  const Int x = integers.add_variable({{2, 1'000'000'000}});
  const Int y = integers.add_variable({{2, 1'000'000'000}});
  integers.add(OperationRow{Operation::product, {x, y}, integers.add_constant(Value{1009} * 2003)});
  integers.add(LinearRow{{{1, x}, {-1, y}}, Relation::less, 0});
  EXPECT_THAT(solve(model, {}, SolverSpec()).values.integers,
              testing::ElementsAre(1009, 2003, 1009 * 2003));
}

TEST(IntegerAuto, AddsSoftRowsToTheCost) {
  Model model;
  const Int x = model.integers.add_variable({{-5, 9}});
  const Lit is_low{1};
  model.add_soft_clause(4, {&is_low, 1});
  model.integers.add(LinearRow{{{1, x}}, Relation::at_most, 6, {{is_low}}});
  model.optimize({{{1, x}}, 100, true});
  EXPECT_EQ(optimize(model, {}, SolverSpec()).cost, 106);
  const Policy native{.native = true};
  EXPECT_EQ(optimize(model, native, native.default_solver()).cost, 106);
}

TEST(FlatZincText, HasTheSameSolutionsAndOptimum) {
  for (unsigned seed = 0; seed < 10 * seeded_row_kinds; ++seed) {
    Model model = seeded_integer_model(seed);
    // Names that FlatZinc cannot have, or cannot tell apart.
    const std::array names{"var", "1 x", "1+x"};
    for (std::size_t index = 0; index < names.size(); ++index)
      model.integers.variables[index].name = names.at(index);
    const std::string text = flatzinc_text(model, {});
    SCOPED_TRACE(text);
    const Model read = small::parse(text, "model.fzn");
    EXPECT_EQ(optimize(read, {}, SolverSpec()).cost, optimize(model, {}, SolverSpec()).cost);
    std::size_t found = 0;
    enumerate(with_bound(read, std::nullopt), INT64_MAX, {}, SolverSpec(), {},
              [&](const Assignment&) { ++found; });
    EXPECT_EQ(found, solutions_by_brute_force(model).size());
  }
}

TEST(IntegerWorkloads, HaveSolutions) {
  for (const IntegerWorkload& workload : integer_workloads()) {
    const Model model = workload.build(workload.widths.front(), 1);
    EXPECT_EQ(solve(model, {}, SolverSpec()).answer, Answer::sat) << workload.name;
  }
}

}  // namespace
}  // namespace amk
