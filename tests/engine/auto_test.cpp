#include <amk/engine/auto/probe.hpp>
#include <amk/engine/solve.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/renumber.hpp>
#include <amk/search/locality.hpp>
#include <amk/search/priced_sum.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>

#include <set>

namespace amk::small {
namespace {

/// Over the variables 1..variables.
std::set<unsigned> solutions_of(const Formula& formula, int variables) {
  const auto solver = SolverSpec().make();
  solver->load(formula.clauses, formula.variables);
  std::set<unsigned> solutions;
  while (solver->solve() == Answer::sat) {
    const Assignment values = solver->model();
    solutions.insert(bits_of(values, variables));
    std::vector<Lit> differences;
    for (int number = 1; number <= variables; ++number)
      differences.emplace_back(values[Var(number)] ? -number : number);
    ClauseStore clause;
    clause.add(differences);
    solver->load(clause, formula.variables);
  }
  return solutions;
}

std::set<unsigned> solutions_within(const Sample& sample, Weight bound) {
  std::set<unsigned> solutions;
  for (unsigned bits = 0; bits < 1U << sample.variables; ++bits) {
    const std::optional<Weight> cost = sample.cost(bits);
    if (cost && (sample.maximize ? *cost >= bound : *cost <= bound)) solutions.insert(bits);
  }
  return solutions;
}

TEST(Auto, HasExactlyBruteForcesSolutionsWithTheProbeForcedOn) {
  std::map<std::string, int> seen;
  const auto tally = [&](const std::string& text) {
    for (const char* phrase : {"cores prove", "cannot hold", "too little", "a totalizer counts"}) {
      seen[phrase] += text.find(phrase) != std::string::npos ? 1 : 0;
    }
  };
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const std::uint64_t heaviest = std::array{1ULL, 1ULL, 6ULL, 1000ULL, 1ULL << 40}[seed % 5];
    const Sample sample(seed, static_cast<Format>(seed % 3), heaviest);
    const auto slack = static_cast<Weight>(seed / 15 % 4 * heaviest) - 1;
    const Weight bound = sample.optimum().value_or(0) + (sample.maximize ? -slack : slack);
    const Model stated = with_bound(parse(sample.text), bound);
    const Model model = FlatModel(stated, FlatModel::Use::solve).model();
    const std::set<unsigned> expected = solutions_within(sample, bound);
    SCOPED_TRACE(sample.text + "bound " + std::to_string(bound));
    ASSERT_EQ(solutions_of(build_formula(model, {}), sample.variables), expected);
    const std::optional<SplitModel> parts = split_off_long_sums(model, true, 2);
    if (!parts) continue;
    // Short turns stop the probe halfway, where its formula has most to get right.
    const auto formula = build_probed_formula(model, *parts, {}, {.explain = tally}, false,
                                              std::array<Work, 4>{1, 3, 10, 1000}[seed / 60 % 4]);
    ASSERT_EQ(solutions_of(formula.value(), sample.variables), expected);
  }
  for (const auto& [phrase, count] : seen) EXPECT_GT(count, 0) << phrase;
}

TEST(Prices, KeepTheValueOfEverySolution) {
  int raised = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Sample sample(seed, Format::opb, seed % 2 == 0 ? 50 : 1ULL << 30);
    const Model model = parse(sample.text);
    const std::optional<PricedSum> priced =
        priced_by_rows(model, model.objective->terms, max_weight_sum, 10);
    raised += priced && priced->floor > 0 ? 1 : 0;
    for (unsigned bits = 0; priced && bits < 1U << sample.variables; ++bits) {
      if (!sample.cost(bits)) continue;
      const auto is_true = [&](Lit x) {
        return ((bits >> (x.var().number() - 1) & 1) == 0) == x.negative();
      };
      Weight penalty = priced->floor;
      for (const auto [weight, literal] : priced->terms) penalty += is_true(literal) ? weight : 0;
      for (const auto& [literals, least, price] : priced->surpluses)
        penalty += price * (std::ranges::count_if(literals, is_true) - least);
      ASSERT_EQ(model.objective->cost(penalty), sample.cost(bits)) << sample.text;
    }
  }
  EXPECT_GT(raised, 50);
}

/// A cycle's vertices, under shuffled numbers, of which at most `most` cover its edges.
Model cycle_cover(int length, int most) {
  std::vector<Lit> cycle = first_variables(length);
  Random(1).shuffle(cycle);
  Model model;
  model.variables = length;
  for (std::size_t index = 0; index < cycle.size(); ++index)
    model.clauses.add(cycle[index], cycle[(index + 1) % cycle.size()]);
  model.constraints.add(at_most(most, first_variables(length)));
  return model;
}

TEST(Auto, CountsOnlyTheWindowAboveWhatCoresProve) {
  const Model model = cycle_cover(2001, 1003);
  const Formula formula = build_formula(model, {});
  EXPECT_LT(formula.clauses.clauses(),
            Policy{.cardinality = &default_encoding()}.encoder().size(model).clauses / 2);
  EXPECT_TRUE(
      std::ranges::equal(formula.clauses.words(), build_formula(model, {}).clauses.words()));
  for (const SolverSpec& solver : linked_solvers()) {
    EXPECT_EQ(solve(cycle_cover(201, 101), {}, solver).answer, Answer::sat);
    EXPECT_EQ(solve(cycle_cover(201, 100), {}, solver).answer, Answer::unsat);
  }
}

TEST(Auto, KeepsTheGivenOrderOnlyWhereTheClausesAgreeWithIt) {
  std::vector<WeightedLit> terms;
  Model chain;
  chain.variables = 200;
  for (int number = 1; number <= 200; ++number) {
    terms.push_back({1, Var(number)});
    if (number > 1) chain.clauses.add(Var(number - 1), Var(number));
  }
  EXPECT_TRUE(Locality(chain, terms).keeps_given_order());
  EXPECT_FALSE(Locality(cycle_cover(200, 100), terms).keeps_given_order());
}

TEST(Auto, LinesUpCountersOverTheSameVariables) {
  const std::vector<Lit> x = first_variables(8);
  Model model;
  model.variables = 8;
  model.constraints.add(at_most(4, x));
  EXPECT_FALSE(with_aligned_counters(model));
  model.constraints.add(at_least(3, std::vector(x.rbegin(), x.rend())));
  EXPECT_TRUE(std::ranges::equal(with_aligned_counters(model).value().constraints[1].literals, x));
}

TEST(Auto, ProbesASparselyNumberedModelUnderItsOwnNumbers) {
  constexpr int gap = 10'000;
  const Model dense = cycle_cover(41, 22);
  const Formula expected = build_formula(dense, {});
  const Formula found =
      build_formula(renumbered(dense, 41 * gap, [](int number) { return number * gap; }), {});
  const auto spread = [](int word) {
    return std::abs(word) <= 41 ? word * gap : word + (word < 0 ? -41 : 41) * (gap - 1);
  };
  EXPECT_TRUE(std::ranges::equal(found.clauses.words(), expected.clauses.words(), {}, {}, spread));
  EXPECT_EQ(found.variables, spread(expected.variables));
}

TEST(Auto, FitsWithinALimitThatCompactFits) {
  const Model model = cycle_cover(60, 50);
  const std::uint64_t literals =
      Policy{.cardinality = &default_encoding()}.encoder().size(model).literals;
  EXPECT_LE(build_formula(model, {}, {.max_literals = literals}).clauses.literals(), literals);
}

}  // namespace
}  // namespace amk::small
