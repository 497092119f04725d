#include <amk/bench/measure/replicate.hpp>
#include <amk/cnf/errors.hpp>
#include <amk/encoders/hidato/guide.hpp>
#include <amk/engine/hidato/solve.hpp>
#include <amk/engine/jobs/job.hpp>

#include "tests/hidato/brute_force.hpp"

#include <gtest/gtest.h>

namespace amk::hidato::testing {
namespace {

struct Solved {
  Solutions solutions;
  Record measurement;

  Solved(const Grid& puzzle, const Policy& policy, std::size_t wanted = 1,
         std::optional<std::uint64_t> seed = std::nullopt) {
    WorkerState bench;
    const Job job = [&](const Context& context) {
      const Outcome outcome = solve(puzzle, policy, context, wanted);
      for (const Grid& grid : outcome.solutions) solutions.insert(grid.squares);
      return label_of(outcome.answer);
    };
    bench.attempt(job, seed ? replicate_context(*seed, bench) : Context());
    measurement = bench.record;
    measurement.set("peak_rss_bytes", 0);
  }
};

void expect_every_solution(Policy policy, std::uint64_t puzzles) {
  policy.start_smt_solver();
  std::uint64_t tried = 0;
  for (std::uint64_t seed = 0; tried < puzzles; ++seed) {
    const Grid puzzle = small_puzzle(seed);
    const Solutions expected = brute_force(puzzle);
    if (expected.size() > 40 || (!policy.prune && puzzle.open_cells() > 10)) continue;
    ++tried;
    const Solved solved(puzzle, policy, 100);
    ASSERT_EQ(solved.solutions, expected) << to_text(puzzle);
    ASSERT_EQ(solved.measurement.label, expected.empty() ? Label::unsat : Label::sat);
  }
}

class EveryEncoding : public ::testing::TestWithParam<std::size_t> {
 protected:
  const Encoding& encoding_ = encodings()[GetParam()];
};

TEST_P(EveryEncoding, HasExactlyTheSolutionsOfBruteForce) {
  Policy policy(encoding_);
  expect_every_solution(policy, encoding_.sat ? 150 : 20);
  if (!std::exchange(policy.prune, false)) return;
  expect_every_solution(policy, encoding_.sat ? 150 : 20);
}

TEST_P(EveryEncoding, SolvesASingleCell) {
  Policy policy(encoding_);
  policy.start_smt_solver();
  EXPECT_EQ(Solved({1, 1, {blank}}, policy, 2).solutions, Solutions{{1}});
  EXPECT_EQ(Solved({1, 1, {2}}, policy).measurement.label, Label::unsat);
}

TEST_P(EveryEncoding, GivesTheSameCountersForTheSameSeed) {
  const std::size_t side = encoding_.guided ? 9 : encoding_.pruned ? 6 : 3;
  const Grid puzzle = generate_puzzle({.rows = side, .columns = side, .clue_percent = 20});
  const Solved first(puzzle, Policy(encoding_), 1, 7);
  const Solved second(puzzle, Policy(encoding_), 1, 7);
  ASSERT_EQ(first.measurement.label, Label::sat);
  EXPECT_EQ(first.solutions, second.solutions);
  for (const Record::Counter& counter : first.measurement.counters()) {
    EXPECT_EQ(second.measurement.get(counter.name.view()), counter.value) << counter.name.view();
  }
  if (encoding_.smt) {
    EXPECT_LE(first.measurement.get("vars").value(), puzzle.open_cells());
  }
}

INSTANTIATE_TEST_SUITE_P(Hidato, EveryEncoding,
                         ::testing::Range<std::size_t>(0, encodings().size()),
                         [](const auto& test) {
                           return std::string(encodings()[test.param].name);
                         });

TEST(Direct, TakesEveryAtMostOneEncodingAndEitherSolver) {
  Policy policy(find_encoding("Direct"));
  policy.prune = false;
  for (const amk::Encoding& at_most_one : amk::encodings()) {
    SCOPED_TRACE(at_most_one.name);
    policy.at_most_one = &at_most_one;
    expect_every_solution(policy, 20);
  }
  policy.solver = SolverSpec("z3");
  expect_every_solution(policy, 8);
}

TEST(Counting, MatchesTheKnownNumberOfKingsTours) {
  const Grid empty{3, 3, std::vector(9, blank)};
  for (const char* name : {"Guided", "Edges", "Successor"}) {
    EXPECT_EQ(Solved(empty, Policy(find_encoding(name)), 1000).solutions.size(), 784U) << name;
  }
}

// Two clues that change places often leave no solution, in a way that pruning does not see.
TEST(Guidance, NeverTakesAPartForTheWhole) {
  int refuted_after_guidance = 0;
  int counted_after_guidance = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Grid puzzle = generate_puzzle({.rows = 7, .columns = 7, .clue_percent = 28, .seed = seed});
    if (seed % 15 == 0) {
      puzzle = generate_unique_puzzle({.rows = 9, .columns = 9, .clue_percent = 0, .seed = seed});
    }
    if (seed % 3 > 0) std::swap(puzzle.squares[seed % 48], puzzle.squares[seed % 48 + 1]);
    const Solved direct(puzzle, Policy(find_encoding("Direct")), 8);
    const Solved guided(puzzle, Policy(), 8);
    ASSERT_EQ(guided.measurement.label, direct.measurement.label) << to_text(puzzle);
    ASSERT_EQ(guided.solutions.size(), direct.solutions.size()) << to_text(puzzle);
    if (guided.measurement.get("formulas") > 1 && guided.solutions.size() < 8) {
      ++(guided.solutions.empty() ? refuted_after_guidance : counted_after_guidance);
    }
  }
  EXPECT_GT(refuted_after_guidance, 0);
  EXPECT_GT(counted_after_guidance, 0);
}

TEST(Guidance, SolvesALargeSparseGridAndTakesTheCredit) {
  const Solved solved(generate_puzzle({.rows = 20, .columns = 20, .clue_percent = 10}), Policy());
  EXPECT_EQ(solved.measurement.label, Label::sat);
  EXPECT_LT(solved.measurement.get("settled_by_pruning").value(), 0.1);
  EXPECT_GT(solved.measurement.get("settled_by_guidance").value(), 0.5);
}

TEST(Guidance, LeavesALongCorridorToTheFullFormula) {
  constexpr std::size_t length = 3000;
  const Solved solved({1, length, std::vector(length, blank)}, Policy(), 3);
  EXPECT_EQ(solved.solutions.size(), 2U);
  EXPECT_EQ(solved.measurement.get("formulas"), 1);
}

TEST(Guidance, CanBeSwitchedOffLikePruning) {
  Policy policy;
  policy.guide = policy.prune = false;
  const Solved solved(example_puzzle(), policy);
  EXPECT_EQ(solved.solutions, brute_force(example_puzzle()));
  EXPECT_EQ(solved.measurement.get("settled_by_pruning"), 0);
  EXPECT_EQ(solved.measurement.get("settled_by_guidance"), 0);
  EXPECT_EQ(solved.measurement.get("formulas"), 1);
}

TEST(Pruning, TakesTheCreditForARefutation) {
  const Solved solved({1, 4, {1, 3, blank, blank}}, Policy());
  EXPECT_EQ(solved.measurement.label, Label::unsat);
  EXPECT_EQ(solved.measurement.get("settled_by_pruning"), 1);
}

TEST(Guidance, KeepsGuessingOnAnyGrid) {
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    const Board board(small_puzzle(seed));
    if (board.puzzle().clues() == board.size()) continue;
    const Domains domains = Domains::unpruned(board);
    Guide guide(domains, seed % 2 == 0, seed);
    for (int round = 0; round < 3; ++round) guide.guess();
    if (guide.is_faultless()) {
      EXPECT_FALSE(brute_force(board.puzzle()).empty()) << to_text(board.puzzle());
    }
  }
}

TEST(Solve, RefusesAFormulaPastTheLimit) {
  const Context context{.max_literals = 100'000};
  const Policy plain(find_encoding("DirectPlain"));
  for (const std::size_t side : {7U, 100U}) {
    EXPECT_THROW(solve({side, side, std::vector(side * side, blank)}, plain, context), LimitError);
  }
}

TEST(Solve, LabelsAModelThatBreaksTheRules) {
  const Encoding careless{.name = "Careless",
                          .summary = "",
                          .sat = [](const Domains& domains, const BuildOptions& options) {
                            SatFormula formula = encode_direct(domains, options);
                            formula.clauses.clear();
                            return formula;
                          }};
  EXPECT_EQ(Solved({3, 3, std::vector(9, blank)}, Policy(careless)).measurement.label,
            Label::wrong);
}

TEST(Unique, HasOneSolutionAndNoSpareClue) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Recipe recipe{.rows = 4,
                        .columns = 5,
                        .clue_percent = 0,
                        .shape = static_cast<Shape>(seed % 4),
                        .seed = seed};
    Grid puzzle = generate_unique_puzzle(recipe);
    ASSERT_EQ(brute_force(puzzle), Solutions{generate_solution(recipe).squares});
    for (int& content : puzzle.squares) {
      if (content <= blank) continue;
      const int clue = std::exchange(content, blank);
      EXPECT_EQ(Solved(puzzle, Policy(), 2).solutions.size(), 2U);
      content = clue;
    }
  }
}

}  // namespace
}  // namespace amk::hidato::testing
