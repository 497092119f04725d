#include <amk/bench/measure/replicate.hpp>
#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/session.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>

namespace amk::small {
namespace {

void expect_optimum(const Sample& sample, const Policy& policy, const SolverSpec& solver,
                    const Context& context) {
  SCOPED_TRACE(policy.name() + " on " + solver.label() + "\n" + sample.text);
  const std::optional<Weight> expected = sample.optimum();
  const Weight sign = sample.maximize ? -1 : 1;
  std::optional<Weight> last;
  const auto watch = [&](const Optimum& now, bool has_new_solution) {
    EXPECT_TRUE(!expected || sign * now.bound <= sign * *expected);
    if (!has_new_solution) return;
    EXPECT_EQ(sample.cost(bits_of(now.values, sample.variables)), now.cost);
    EXPECT_TRUE(!last || sign * *now.cost < sign * *last);
    last = now.cost;
  };
  const Optimum found = optimize(parse(sample.text), policy, solver, context, watch);
  EXPECT_EQ(found.status, expected ? Optimum::Status::optimal : Optimum::Status::unsatisfiable);
  EXPECT_EQ(found.cost, expected);
  EXPECT_EQ(last, expected);
  EXPECT_EQ(found.bound, expected.value_or(found.bound));
}

void expect_optima(const SolverSpec& solver, std::uint64_t samples) {
  std::uint64_t solvable = 0;
  for (std::uint64_t seed = 0; seed < samples && !testing::Test::HasFailure(); ++seed) {
    const std::uint64_t heaviest = heaviest_weights.at(seed / 3 % 5);
    const Sample sample(seed, static_cast<Format>(seed % 3), heaviest);
    solvable += sample.optimum() ? 1 : 0;
    Stopwatch stopwatch;
    for (const Policy& policy : optimizing_policies(solver)) {
      const std::string_view objective = policy.objective ? policy.objective->name : "";
      if ((objective == "Totalizer" && heaviest > 5) ||
          (objective == "GenTotalizer" && heaviest > 5 && seed % 3 != 0))
        continue;
      expect_optimum(sample, policy, solver,
                     seed % 5 == 0 ? replicate_context(seed, stopwatch) : Context());
    }
  }
  EXPECT_GT(solvable, samples / 2);
}

TEST(Optimize, FindsBruteForcesOptimumOnCadical) { expect_optima(SolverSpec("cadical"), 400); }
TEST(Optimize, FindsBruteForcesOptimumOnZ3) { expect_optima(SolverSpec("z3"), 24); }
TEST(Optimize, FindsBruteForcesOptimumOnAProgram) { expect_optima(SolverSpec("minisat"), 8); }

TEST(Optimize, FindsBruteForcesOptimumThroughEveryPhaseOfMixed) {
  std::map<std::string, int> seen;
  for (std::uint64_t seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    const std::uint64_t heaviest = heaviest_weights.at(seed % 5);
    const auto tally = [&](const std::string& text) {
      for (const std::string phase :
           {"prices:", "local search:", "branch and cut:", "neighbourhoods:", "linear search:"}) {
        seen[phase + " " + std::to_string(heaviest)] += text.starts_with(phase) ? 1 : 0;
      }
    };
    const Policy policy{.strategy = seed % 11 == 0 ? &find_strategy("Boosted") : nullptr};
    expect_optimum(Sample(seed, static_cast<Format>(seed % 4), heaviest), policy, SolverSpec(),
                   {.seed = seed, .comment = tally, .tuning = tiny_tuning(seed / 15)});
  }
  EXPECT_EQ(seen.size(), 5 * heaviest_weights.size());
  for (const auto& [phase, count] : seen) EXPECT_GT(count, 2) << phase;
}

TEST(Optimize, MakesItsSolversOffTheClock) {
  struct Clock : Observer {
    void begin(Phase /*phase*/) override { runs = true; }
    void end() override { runs = false; }
    bool runs = false;
  };
  const Model model = parse("min: 1 x1 2 x2; 1 x1 1 x2 >= 1;");
  for (const Strategy& strategy : strategies()) {
    const auto clock = std::make_shared<Clock>();
    int made = 0;
    const auto note = [&](std::shared_ptr<Solver> solver, int /*inputs*/) {
      EXPECT_FALSE(clock->runs) << strategy.name;
      ++made;
      return solver;
    };
    optimize(model, {.strategy = &strategy}, SolverSpec(), {.observer = clock, .wrap = note});
    EXPECT_GT(made, 0);
  }
}

TEST(Optimize, RefusesCoresFromAProgram) {
  EXPECT_THROW(optimize(parse("min: 1 x1; 1 x1 >= 1;"), {.strategy = &find_strategy("Cores")},
                        SolverSpec("minisat")),
               InputError);
}

}  // namespace
}  // namespace amk::small
