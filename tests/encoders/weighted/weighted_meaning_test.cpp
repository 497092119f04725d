// Every weighted encoding against the definition of its constraint.

#include <amk/encoders/cardinality/propagator.hpp>

#include "tests/encoders/weighted/weighted_cases.hpp"

namespace amk {
namespace {

using WeightedMeaning = PerWeighted;
INSTANTIATE_TEST_SUITE_P(All, WeightedMeaning, PerWeighted::all(), PerWeighted::name);

Lit any_literal(int variables, Random& random) {
  const int variable = 1 + static_cast<int>(random.below(static_cast<std::size_t>(variables)));
  return Lit(random.below(4) == 0 ? -variable : variable);
}

/// At most one or exactly one, as a constraint or as clauses.
void state_group(Model& model, std::span<const Lit> group, bool exactly_one, Random& random) {
  if (random.below(2) == 0) return model.constraints.add(between(exactly_one ? 1 : 0, 1, group));
  for (std::size_t second = 0; second < group.size(); ++second) {
    for (const Lit first : group.first(second)) model.clauses.add(~first, ~group[second]);
  }
  if (exactly_one) model.clauses.add(group);
}

/// Variables repeat, groups overlap, and the guard may be among the terms.
Model untidy_model(Weight heaviest, Weight scale, Random& random) {
  Model model;
  model.variables = 3 + static_cast<int>(random.below(6));
  for (std::size_t left = random.below(3); left > 0; --left) {
    std::vector<Lit> group;
    for (std::size_t size = 2 + random.below(3); size > 0; --size) {
      group.push_back(any_literal(model.variables, random));
    }
    state_group(model, group, random.below(2) == 0, random);
  }
  for (std::size_t left = 1 + random.below(2); left > 0; --left) {
    const Weight lightest = random.below(2) == 0 ? -heaviest : 0;
    std::vector<WeightedLit> terms = random_terms(model.variables, lightest, heaviest, random);
    terms.push_back({terms.front().weight / 2, any_literal(model.variables, random)});
    terms.push_back({terms.back().weight + 1, any_literal(model.variables, random)});
    for (WeightedLit& term : terms) term.weight = term.weight * scale + term.weight % 3;
    const Weight sum = some_sum(terms, random);
    const std::array kinds{sum_at_most(sum, terms), sum_at_least(sum + 1, terms),
                           sum_exactly(sum, terms),
                           WeightedConstraint{terms, sum - heaviest * scale, sum - 1}};
    WeightedConstraint constraint = kinds[random.below(kinds.size())];
    if (random.below(3) == 0) constraint.guard = any_literal(model.variables, random);
    model.weighted.add(constraint);
  }
  return model;
}

void expect_right_meaning(ModelEncoder& encoder, const Model& model) {
  const FormulaSize size = encoder.size(model);
  const Formula formula(encoder, model);
  EXPECT_EQ(size, (FormulaSize{static_cast<std::uint64_t>(formula.variables - model.variables),
                               formula.clauses.clauses(), formula.clauses.literals()}));
  Findings findings;
  verify_meaning(model, formula.clauses, formula.variables, findings);
  EXPECT_EQ(findings.fault, "");
}

TEST_P(WeightedMeaning, KeepsTheSolutionsOfUntidyModels) {
  ModelEncoder reused = encoder();
  Random random(1);
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    expect_right_meaning(reused, untidy_model(round % 2 == 0 ? 6 : 40, 1, random));
  }
}

TEST_P(WeightedMeaning, NeverWrapsAHugeSum) {
  ModelEncoder reused = encoder();
  Random random(2);
  int refused = 0;
  for (int round = 0; round < 12 && !HasFailure(); ++round) {
    try {
      expect_right_meaning(reused, untidy_model(40, Weight{1} << 54, random));
    } catch (const TooLarge&) {
      ++refused;
    }
  }
  // It alone has a variable for every number up to the bound.
  EXPECT_EQ(refused > 0, encoding() == &find_weighted_encoding("SeqCounter"));
  if (refused > 0) return;
  const Weight eighth = max_weight_sum / 8;
  const auto terms =
      weigh({max_weight_sum - 5 * eighth, 2 * eighth - 1, eighth + 3, eighth - 2, eighth});
  for (const Weight sum : {4 * eighth, 5 * eighth, 6 * eighth + 7, max_weight_sum - 1}) {
    expect_right_meaning(reused, model_with(5, sum_at_most(sum, terms)));
    expect_right_meaning(reused, model_with(5, {terms, sum - 2 * eighth, sum}));
  }
}

/// Past what brute force reaches, the larger networks and trees come into play.
TEST_P(WeightedMeaning, IsExactAtTheBoundOfLongSums) {
  ModelEncoder reused = encoder();
  Random random(3);
  for (int round = 0; round < 10; ++round) {
    const int n = 16 + 3 * round;
    const auto terms = random_terms(n, 1, 25, random);
    std::vector<Lit> values;
    Weight sum = 0;
    for (const auto [weight, lit] : terms) {
      values.push_back(std::cmp_less_equal(random.below(8), round % 7) ? lit : ~lit);
      sum += values.back() == lit ? weight : 0;
    }
    for (const Weight bound : {sum - 1, sum}) {
      Model model = model_with(n, sum_at_most(bound, terms));
      for (const Lit lit : values) model.clauses.add(lit);
      const Formula formula(reused, model);
      EXPECT_EQ(Propagator(formula.clauses, formula.variables).satisfiable(), bound == sum) << n;
    }
  }
}

TEST(WeightedEncodings, PropagateAsTheyClaim) {
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    const Findings findings = verify_encoding(encoding, 6);
    EXPECT_EQ(findings.fault, "") << encoding.name;
    EXPECT_EQ(findings.strength == Strength::arc_consistent, encoding.arc_consistent)
        << encoding.name << ": " << findings.weakness;
  }
}

/// All that the bound and the groups force together, which is more than each does alone.
TEST(WeightedGroups, AreArcConsistentTogetherWithTheBound) {
  Random random(4);
  const std::vector<Lit> x = first_variables(8);
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    if (!encoding.arc_consistent) continue;
    ModelEncoder encoder(default_encoding(), nullptr, &encoding);
    for (int round = 0; round < 24; ++round) {
      const auto terms = random_terms(8, 10, 20, random);
      const auto bound = static_cast<Weight>(41 + random.below(8));
      Model model =
          model_with(8, round % 2 == 0 ? sum_at_most(bound, terms) : sum_at_least(bound, terms));
      // Such a one is left to the cardinality encoding, which knows no groups.
      if (encoder.plan(model).sums.front() == nullptr) continue;
      state_group(model, std::span(x).first(3), random.below(2) == 0, random);
      state_group(model, std::span(x).last(3), random.below(2) == 0, random);
      const Formula formula(encoder, model);
      Findings findings;
      verify_propagation(model, formula.clauses, formula.variables, findings);
      ASSERT_EQ(findings.weakness, "") << encoding.name;
    }
  }
}

TEST(WeightedVerifier, CatchesAWrongBoundAndAWeakFormula) {
  const auto terms = weigh({2, 3, 4, 5, 7, 9});
  ModelEncoder adders(default_encoding(), nullptr, &find_weighted_encoding("Adder"));
  const Formula formula(adders, model_with(6, sum_at_most(14, terms)));
  for (const Weight bound : {13, 14, 15}) {
    Findings findings;
    verify_meaning(model_with(6, sum_at_most(bound, terms)), formula.clauses, formula.variables,
                   findings);
    EXPECT_EQ(findings.fault.empty(), bound == 14);
  }
  Findings findings;
  verify_propagation(model_with(6, sum_at_most(14, terms)), formula.clauses, formula.variables,
                     findings);
  EXPECT_NE(findings.strength, Strength::arc_consistent);
}

}  // namespace
}  // namespace amk
