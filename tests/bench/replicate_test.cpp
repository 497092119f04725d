#include <amk/bench/cases/schedule.hpp>
#include <amk/bench/measure/replicate.hpp>
#include <amk/cnf/variable_pool.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace amk {
namespace {

std::multiset<std::vector<int>> clause_set(const ClauseStore& store) {
  std::multiset<std::vector<int>> clauses;
  store.for_each_clause([&](auto clause) { clauses.emplace(clause.begin(), clause.end()); });
  return clauses;
}

/// Keeps what it is given, and says that the variable it knows as 1 is true.
struct Spy final : Solver {
  void load(const ClauseStore& clauses, int count) override {
    seen.add_clauses(clauses.words());
    variables = count;
  }
  void set_limits(const SolveLimits& /*limits*/) override {}
  Answer solve(std::span<const Lit> /*assumptions*/) override { return Answer::sat; }
  Effort effort() override { return {}; }
  Assignment model() override {
    Assignment values(variables);
    values.make_true(Var(1));
    return values;
  }

  ClauseStore seen;
  int variables = 0;
};

struct Spied {
  Spied(int inputs, std::uint64_t seed)
      : solver(replicate_context(seed, stopwatch).wrap(spy, inputs)) {}

  /// What the solver calls these literals.
  std::vector<int> names(std::span<const Lit> literals, int variables) {
    ClauseStore clause;
    clause.add(literals);
    spy->seen.clear();
    solver->load(clause, variables);
    return {spy->seen.words().begin(), spy->seen.words().end() - 1};
  }

  Stopwatch stopwatch;
  std::shared_ptr<Spy> spy = std::make_shared<Spy>();
  std::shared_ptr<Solver> solver;
};

TEST(Replicate, RenamesInputsAlikeWhateverTheEncodingAdds) {
  const std::vector<Lit> inputs = first_variables(20);
  Spied lean(20, 5);
  const std::vector<int> names = lean.names(inputs, 20);
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), 20U);
  EXPECT_EQ(Spied(20, 5).names(inputs, 500), names);
  EXPECT_NE(Spied(20, 6).names(inputs, 20), names);
  EXPECT_EQ(lean.names(inputs, 90), names) << "a later load keeps the names";
  EXPECT_TRUE(
      lean.solver
          ->model()[inputs[static_cast<std::size_t>(std::ranges::find(names, 1) - names.begin())]]);
}

TEST(Replicate, KeepsTheFormulaAndChangesItsSequence) {
  const std::vector<int> names = Spied(10, 1).names(first_variables(30), 30);
  ClauseStore chain;
  ClauseStore renamed;
  for (std::size_t var = 1; var < 30; ++var) {
    chain.add(~Var(static_cast<int>(var)), Var(static_cast<int>(var) + 1));
    renamed.add(~Var(names[var - 1]), Var(names[var]));
  }
  const Spied spied(10, 1);
  spied.solver->load(chain, 30);
  EXPECT_EQ(clause_set(spied.spy->seen), clause_set(renamed));
  EXPECT_FALSE(std::ranges::equal(spied.spy->seen.words(), renamed.words()));
}

TEST(RunningOrder, GivesEveryContenderTheSameMeanPlace) {
  const Cell cell(5);
  std::vector<int> places(cell.size());
  for (std::uint64_t seed = 2; seed < 8; ++seed) {
    int place = 0;
    for (const Case* subject : running_order(cell, seed)) {
      places[static_cast<std::size_t>(subject - cell.data())] += place++;
    }
  }
  EXPECT_EQ(places, std::vector<int>(5, 12));
}

TEST(Names, EscapeOnlyWhatWouldBreakThem) {
  EXPECT_EQ(escape_name("café <b>.knf"), "café <b>.knf");
  EXPECT_EQ(escape_name("a/b%\n\xff\xc3"), "a%2Fb%25%0A%FF%C3");
}

}  // namespace
}  // namespace amk
