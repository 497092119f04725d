#include <amk/encoders/cardinality/propagator.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/problems/random.hpp>

#include <gtest/gtest.h>

namespace amk {
namespace {

/// Parts of each kind over the variables 1..variables, under a random tree.
SumTree random_sum(Random& random, int variables, std::size_t heaviest) {
  SumTree tree;
  std::vector<SumTree::Node> open;
  for (int next = 1; next <= variables;) {
    SumPart part{{}, random.below(2) == 0 ? SumPart::Kind::ladder : SumPart::Kind::exclusive};
    for (std::size_t size = 1 + random.below(3); size > 0 && next <= variables; --size, ++next) {
      part.terms.push_back({static_cast<Weight>(1 + random.below(heaviest)),
                            Lit(random.below(2) == 0 ? next : -next)});
    }
    open.push_back(tree.add(part));
  }
  for (; open.size() > 1; open.pop_back()) {
    random.shuffle(open);
    open[0] = tree.join(open[0], open.back());
  }
  return tree;
}

bool is_true(Lit literal, unsigned bits) {
  return ((bits >> (literal.var().number() - 1) & 1) == 0) == literal.negative();
}

/// None if the values are not ones that the parts can take.
std::optional<Weight> value_of(const SumTree& tree, unsigned bits) {
  Weight sum = 0;
  for (const SumPart& part : tree.parts()) {
    std::size_t trues = 0;
    for (std::size_t index = 0; index < part.terms.size(); ++index) {
      if (!is_true(part.terms[index].literal, bits)) continue;
      if (trues++ != (part.kind == SumPart::Kind::ladder ? index : 0)) return std::nullopt;
      sum += part.terms[index].weight;
    }
  }
  return sum;
}

void expect_meaning(const SumTree& tree, int inputs, const ClauseStore& clauses, int variables,
                    const std::vector<Lit>& assumptions, Weight bound) {
  Propagator formula(clauses, variables);
  for (unsigned bits = 0; bits < 1U << inputs; ++bits) {
    const std::optional<Weight> value = value_of(tree, bits);
    if (!value) continue;
    std::vector<Lit> assumed = assumptions;
    for (int number = 1; number <= inputs; ++number)
      assumed.emplace_back(is_true(Var(number), bits) ? number : -number);
    for (const Lit literal : assumed) formula.assume(literal);
    ASSERT_EQ(formula.satisfiable(), *value <= bound) << *value << " against " << bound;
    for (std::size_t count = assumed.size(); count > 0; --count) formula.retract();
  }
}

class EveryIncrementalEncoding : public testing::TestWithParam<std::size_t> {
 protected:
  /// With `commits`, bounds only tighten and each leaves its last literal as a unit.
  static void check(bool commits) {
    const IncrementalEncoding& encoding = incremental_encodings()[GetParam()];
    int checked = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
      Random random(seed);
      const int inputs = 1 + static_cast<int>(random.below(7));
      const SumTree tree =
          random_sum(random, inputs, std::array<std::size_t, 4>{1, 4, 20, 1ULL << 59}[seed % 4]);
      const auto up_to = [&](Weight most) {
        return static_cast<Weight>(random.below(static_cast<std::size_t>(most + 2))) - 1;
      };
      Weight highest = up_to(tree.reach() + 1);
      const std::uint64_t predicted =
          IncrementalBound::clauses_for(encoding, tree, 0, highest, 20'000);
      if (predicted > 20'000) continue;
      ++checked;
      VariablePool pool(inputs);
      ClauseStore clauses;
      IncrementalBound sum(encoding, tree, highest, pool, clauses);
      for (int round = 0; round < 4; ++round) {
        SCOPED_TRACE(seed);
        const Weight bound = round == 0 ? highest : up_to(highest);
        const std::vector<Lit> assumptions = sum.at_most(bound);
        EXPECT_LE(round == 0 ? clauses.clauses() : 0, predicted);
        expect_meaning(tree, inputs, clauses, pool.used(), assumptions, bound);
        if (!commits) expect_meaning(tree, inputs, clauses, pool.used(), {}, max_weight_sum);
        if (commits && !assumptions.empty()) clauses.add(assumptions.back());
        if (commits) highest = bound;
      }
    }
    EXPECT_GE(checked, 90);
  }
};

TEST_P(EveryIncrementalEncoding, SaysEachBoundInAnySequenceAndNothingWithoutOne) { check(false); }
TEST_P(EveryIncrementalEncoding, LetsATighterBoundFollowOneThatIsFixed) { check(true); }

TEST_P(EveryIncrementalEncoding, TightensForMuchLessThanItTookToEncode) {
  std::vector<WeightedLit> terms;
  for (int number = 1; number <= 100; ++number) terms.push_back({1 + number % 3, Var(number)});
  VariablePool pool(100);
  ClauseStore clauses;
  IncrementalBound sum(incremental_encodings()[GetParam()], SumTree::balanced(terms), 80, pool,
                       clauses);
  sum.at_most(80);
  const std::uint64_t first = clauses.clauses();
  sum.at_most(79);
  EXPECT_LT(clauses.clauses() - first, first / 10);
  EXPECT_THROW(sum.at_most(81), InputError);
}

TEST(IncrementalBound, RefusesAnEncodingThatOnlyTakesAFixedBound) {
  const SumTree tree = SumTree::balanced(std::vector<WeightedLit>{{2, Lit(1)}, {3, Lit(2)}});
  VariablePool pool(2);
  ClauseStore clauses;
  EXPECT_THROW(IncrementalBound(find_weighted_encoding("Bdd"), tree, 4, pool, clauses), InputError);
  EXPECT_THROW(WeightedEncoder{find_incremental_encoding("Totalizer")}, InputError);
}

INSTANTIATE_TEST_SUITE_P(All, EveryIncrementalEncoding,
                         testing::Range<std::size_t>(0, incremental_encodings().size()),
                         [](const auto& test) {
                           return std::string(incremental_encodings()[test.param].name);
                         });

}  // namespace
}  // namespace amk
