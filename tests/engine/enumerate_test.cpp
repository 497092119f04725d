#include <amk/engine/enumerate.hpp>
#include <amk/engine/optimize/strategy.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace amk::small {
namespace {

/// The best cost for each value of the variables in the mask.
std::map<unsigned, Weight> best_costs(const Sample& sample, unsigned mask) {
  std::map<unsigned, Weight> best;
  for (unsigned bits = 0; bits < 1U << sample.variables; ++bits) {
    const std::optional<Weight> cost = sample.cost(bits);
    if (!cost) continue;
    Weight& known = best.try_emplace(bits & mask, *cost).first->second;
    known = sample.maximize ? std::max(known, *cost) : std::min(known, *cost);
  }
  return best;
}

void check_listing(std::uint64_t seed, bool ordered, const Policy& policy) {
  const Sample sample(seed, static_cast<Format>(seed % 3), heaviest_weights.at(seed % 5));
  SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + sample.text);
  Model model = parse(sample.text);
  model.is_decision = !ordered;
  if (seed % 7 < 2) model.shown = {Var(1), Var(2), Var(4)};
  const unsigned mask = model.shown ? 0b1011U : ~0U;
  std::map<unsigned, Weight> left = best_costs(sample, mask);
  const std::int64_t most = seed % 11 < 3 ? 80 : 1 + static_cast<std::int64_t>(seed % 13);
  const bool are_enough = std::ssize(left) >= most;
  const auto rest = std::ssize(left) - std::min(most, std::ssize(left));

  const auto take = [&](const Assignment& values) {
    const unsigned bits = bits_of(values, sample.variables);
    const Weight cost = sample.cost(bits).value();
    const auto is_better = [&](auto other) {
      return sample.maximize ? other.second > cost : other.second < cost;
    };
    EXPECT_FALSE(ordered && std::ranges::any_of(left, is_better));
    EXPECT_EQ(left.erase(bits & mask), 1U);
  };
  const Context context{.tuning = seed % 2 == 0 ? tiny_tuning(seed / 2) : Tuning()};
  EXPECT_EQ(enumerate(model, most, policy, policy.default_solver(), context, take),
            are_enough ? Answer::sat : Answer::unsat);
  EXPECT_EQ(std::ssize(left), rest);
}

TEST(Enumerate, GivesEachSolutionOnce) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) check_listing(seed, false, {});
  for (std::uint64_t seed = 3; seed < 8; ++seed) check_listing(seed, false, {.native = true});
}

TEST(Enumerate, VariesTheVariablesThatNoRowHas) {
  const Model model = parse("p wcnf 400000 3 9\n9 1 400000 0\n2 -1 0\n3 -400000 0\n");
  std::set<unsigned> found;
  const auto take = [&](const Assignment& values) {
    EXPECT_EQ(cost_of(model, values), 2);
    found.insert(bits_of(values, 30));
  };
  EXPECT_EQ(enumerate(model, 5, {}, SolverSpec(), {}, take), Answer::sat);
  EXPECT_EQ(found.size(), 5U);
}

TEST(Enumerate, GivesTheBestInOrderByEveryStrategy) {
  for (const Strategy& strategy : strategies()) {
    SCOPED_TRACE(strategy.name);
    for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed)
      check_listing(seed, true, {.strategy = &strategy});
  }
}

}  // namespace
}  // namespace amk::small
