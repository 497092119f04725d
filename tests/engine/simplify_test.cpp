#include <amk/engine/auto.hpp>
#include <amk/engine/formula.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/renumber.hpp>
#include <amk/search/cores/locality.hpp>
#include <amk/search/cores/priced_sum.hpp>
#include <amk/simplify/simplify.hpp>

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
  while (solver->solve({}) == Answer::sat) {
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

TEST(Simplify, KeepsExactlyBruteForcesSolutions) {
  std::map<std::string, int> seen;
  const auto tally = [&](const std::string& text) {
    for (const char* phrase : {"which leaves", "cannot hold", "too little", "on the probe's tree",
                               "only one value", "a sum of", "there is no solution"}) {
      seen[phrase] += text.find(phrase) != std::string::npos ? 1 : 0;
    }
  };
  const Policy named{.cardinality = &find_encoding("Seq"), .simplify = true};
  for (std::uint64_t seed = 0; seed < 1200; ++seed) {
    const std::uint64_t heaviest = heaviest_weights.at(seed % 5);
    const Sample sample(seed, static_cast<Format>(seed % 3), heaviest);
    const auto slack = static_cast<Weight>(seed / 15 % 4 * std::min(heaviest, 1UL << 59)) - 1;
    const Weight bound = sample.optimum().value_or(0) + (sample.maximize ? -slack : slack);
    const Model model = with_bound(parse(sample.text), bound);
    SCOPED_TRACE(sample.text + "bound " + std::to_string(bound));
    const Formula formula = build_formula(model, seed % 7 == 0 ? named : Policy(),
                                          {.comment = tally, .tuning = tiny_tuning(seed / 60)});
    ASSERT_EQ(solutions_of(formula, sample.variables), solutions_within(sample, bound));
  }
  for (const auto& [phrase, count] : seen) EXPECT_GT(count, 5) << phrase;
}

Facts relaxation_facts(const Model& flat) {
  Context context;
  context.tuning.probe.shortest_sum = 1000;
  return simplify({flat, context, true, false, nullptr});
}

/// The model with only these of its rows.
Model only(const Model& model, const std::vector<Row>& rows) {
  Model part;
  std::size_t index = 0;
  model.clauses.for_each_clause([&](auto clause) {
    if (std::ranges::count(rows, Row{Row::Kind::clause, index++}) > 0)
      part.clauses.add_clauses({clause.data(), clause.size() + 1});
  });
  for (const Row row : rows) {
    if (row.kind == Row::Kind::constraint) part.constraints.add(model.constraints[row.index]);
    if (row.kind == Row::Kind::weighted) part.weighted.add(model.weighted[row.index]);
  }
  return part;
}

bool holds_in(const Fact& fact, const Assignment& values) {
  if (const auto* const sum = std::get_if<Fact::ImpliedSum>(&fact.claim))
    return holds(sum_at_most(sum->at_most, sum->terms), values);
  const auto* const fixed = std::get_if<Fact::Fixed>(&fact.claim);
  return fixed != nullptr &&
         std::ranges::all_of(fixed->true_literals, [&](Lit literal) { return values[literal]; });
}

TEST(Simplify, GivesReasonsThatAloneImplyTheirFacts) {
  int with_fewer_rows = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Sample sample(seed, Format::opb, heaviest_weights.at(2 + seed % 3));
    const Model stated = with_bound(parse(sample.text), sample.optimum().value_or(0));
    const FlatModel flat(stated, FlatModel::Use::solve);
    for (const Fact& fact : relaxation_facts(flat.model())) {
      const Model reason = only(flat.model(), fact.reason.value());
      with_fewer_rows += reason.clauses.clauses() < flat.model().clauses.clauses() ? 1 : 0;
      for (unsigned bits = 0; bits < 1U << sample.variables; ++bits) {
        const Assignment values = values_of(bits, sample.variables);
        ASSERT_TRUE(find_violation(reason, values) || holds_in(fact, values)) << sample.text;
      }
    }
  }
  EXPECT_GT(with_fewer_rows, 20);
}

/// Each cost is a part for its row and a part for its column, so all assignments cost the same.
Model assignment(int rows, int columns, Weight bound) {
  Model model;
  model.variables = rows * columns;
  std::vector<WeightedLit> costs;
  std::vector<std::vector<Lit>> by_column(static_cast<std::size_t>(columns));
  for (int row = 0; row < rows; ++row) {
    std::vector<Lit> literals;
    for (std::vector<Lit>& column : by_column) {
      costs.push_back(
          {1 + 7 * row + 11 * std::ssize(literals), Var(static_cast<int>(costs.size()) + 1)});
      column.push_back(literals.emplace_back(costs.back().literal));
    }
    model.constraints.add(exactly(1, literals));
  }
  for (const std::vector<Lit>& column : by_column) model.constraints.add(at_most(1, column));
  model.weighted.add(sum_at_most(bound, costs));
  return model;
}

TEST(Relaxation, RefutesAnAssignmentBelowItsCostOrWithTooFewColumns) {
  const auto is_refuted = [](const Model& model) {
    return find_claim<Fact::NoSolution>(relaxation_facts(model)) != nullptr;
  };
  const Weight cost = 12 + 18 * 12 * 11 / 2;
  EXPECT_TRUE(is_refuted(assignment(12, 12, cost - 1)));
  EXPECT_FALSE(is_refuted(assignment(12, 12, cost)));
  EXPECT_TRUE(is_refuted(assignment(12, 11, 5 * cost)));
}

TEST(Simplify, LeavesANamedEncodingAloneUnlessAsked) {
  const Model model = assignment(12, 12, 1000);
  const auto is_refuted = [&](const Policy& policy) {
    return build_formula(model, policy).clauses.clauses() == 1;
  };
  const Encoding* const totalizer = &find_encoding("Totalizer");
  const WeightedEncoding* const sorter = &find_weighted_encoding("Sorter");
  EXPECT_TRUE(is_refuted({}));
  EXPECT_FALSE(is_refuted({.simplify = false}));
  EXPECT_FALSE(is_refuted({.cardinality = totalizer}));
  EXPECT_TRUE(is_refuted({.cardinality = totalizer, .simplify = true}));
  EXPECT_FALSE(is_refuted({.weighted = sorter}));
  EXPECT_TRUE(is_refuted({.weighted = sorter, .simplify = true}));
}

TEST(Prices, KeepTheValueOfEverySolution) {
  int raised = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Sample sample(seed, Format::opb, seed % 2 == 0 ? 50 : 1ULL << 30);
    const Model model = parse(sample.text);
    const std::optional<PricedSum> priced = priced_by_rows(model, model.objective->terms, {});
    raised += priced && priced->floor > 0 ? 1 : 0;
    for (unsigned bits = 0; priced && bits < 1U << sample.variables; ++bits) {
      if (!sample.cost(bits)) continue;
      const auto is_true = [&](Lit x) {
        return ((bits >> (x.var().number() - 1) & 1) == 0) == x.negative();
      };
      Weight penalty = priced->floor;
      for (const auto [weight, literal] : priced->terms) penalty += is_true(literal) ? weight : 0;
      for (const auto& [literals, least, price, certified] : priced->surpluses)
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
  EXPECT_TRUE(Locality(chain, terms, {}).keeps_given_order());
  EXPECT_FALSE(Locality(cycle_cover(200, 100), terms, {}).keeps_given_order());
}

TEST(Auto, LinesUpCountersOverTheSameVariables) {
  const std::vector<Lit> x = first_variables(8);
  Model model;
  model.variables = 8;
  model.constraints.add(at_most(4, x));
  EXPECT_FALSE(with_aligned_counters(model, {}));
  model.constraints.add(at_least(3, std::vector(x.rbegin(), x.rend())));
  EXPECT_TRUE(
      std::ranges::equal(with_aligned_counters(model, {}).value().constraints[1].literals, x));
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
