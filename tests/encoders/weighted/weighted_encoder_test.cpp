// What is done round the encodings: normalising, groups, limits, and a model's consequences.

#include <amk/encoders/cardinality/propagator.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

#include "tests/encoders/weighted/weighted_cases.hpp"

namespace amk {
namespace {

using Places = std::vector<std::size_t>;

std::vector<Lit> literals(std::initializer_list<int> numbers) {
  return {numbers.begin(), numbers.end()};
}

std::vector<WeightedLit> normal_terms(const WeightedConstraint& constraint, Weight bound) {
  PositiveSum sum;
  sum.assign(constraint);
  NormalForm form;
  form.assign(sum, Side::true_literals);
  EXPECT_EQ(form.bound(), bound);
  return {form.terms().begin(), form.terms().end()};
}

TEST(NormalForm, MergesFlipsCapsAndDivides) {
  const std::vector<WeightedLit> untidy{{4, Lit(1)}, {-6, Lit(2)}, {2, Lit(-1)}, {4, Lit(3)}};
  EXPECT_EQ(normal_terms(sum_at_most(3, untidy), 3),
            (std::vector<WeightedLit>{{1, Lit(1)}, {3, Lit(-2)}, {2, Lit(3)}}));
  EXPECT_EQ(normal_terms(sum_at_most(103, weigh({100, 2, 4, 2})), 4), weigh({3, 1, 2, 1}));
}

TEST(WeightedEncoder, LeavesACardinalityConstraintToItsEncoding) {
  Random random(1);
  const auto terms = random_terms(60, 1'000'000'000, 1'000'001'000, random);
  const Encoding& seq = find_encoding("Seq");
  WeightedEncoder encoder(&find_weighted_encoding("Bdd"), ConstraintEncoder(seq));
  const WeightedConstraint half = sum_at_most(30'500'000'000, terms);
  EXPECT_EQ(encoder.size(half), Encoder(seq).size(Shape{60, 0, 30}));
  EXPECT_EQ(encoder.size(sum_at_least(2, weigh({3, 5}))), (FormulaSize{0, 1, 2}));
  EXPECT_FALSE(ModelEncoder(find_encoding("Ladder")).accepts(model_with(60, half)));
}

TEST(WeightedEncoder, TakesABigWeightAsAGuard) {
  const auto terms = weigh({1, 1, 1, 1, 1, 1, 1, 1, 1, 100});
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    EXPECT_EQ(WeightedEncoder(encoding).size(sum_at_least(4, terms)),
              Encoder().size(Shape{9, 4, 9, true}));
  }
}

TEST(WeightedEncoder, SharesAddersBetweenTheHalvesOfAnEquality) {
  Random random(2);
  const auto terms = random_terms(30, 1, 1000, random);
  WeightedEncoder adders(smallest_weighted_encoding());
  const auto variables = [&](const WeightedConstraint& sum) { return adders.size(sum).aux_vars; };
  EXPECT_LT(variables(sum_exactly(7000, terms)),
            (variables(sum_at_most(7000, terms)) + variables(sum_at_least(7000, terms))) * 2 / 3);
}

TEST(WeightedEncoder, RefusesWhatIsPastItsLimits) {
  Random random(3);
  const auto terms = random_terms(60, 500'000'000, 1'500'000'000, random);
  const Model model = model_with(60, sum_at_most(30'000'000'000, terms));
  for (const char* name : {"Bdd", "SeqCounter", "GenTotalizer"}) {
    ModelEncoder encoder(default_encoding(), nullptr, &find_weighted_encoding(name),
                         default_max_literals);
    EXPECT_EQ(encoder.size(model), oversized) << name;
    ClauseStore clauses;
    EXPECT_THROW(encoder.encode(model, clauses), TooLarge);
    EXPECT_EQ(clauses.clauses(), 0U);
  }
  EXPECT_THROW(WeightedEncoder().size(sum_at_most(1, weigh({max_weight_sum, -1}))), LimitError);
  for (const WeightedEncoding& encoding : weighted_encodings()) {
    VariablePool pool(max_variable - 3);
    ClauseStore clauses;
    const auto light = random_terms(30, 1, 20, random);
    EXPECT_THROW(WeightedEncoder(encoding).encode(sum_at_most(99, light), pool, clauses),
                 LimitError);
  }
}

TEST(ModelEncoder, FallsBackOnAddersWhereOnlyTheyFit) {
  Random random(4);
  const auto terms = random_terms(60, 1, 100'000, random);
  const Model model = model_with(60, sum_at_most(1'500'000, terms));
  const WeightedEncoding& adder = smallest_weighted_encoding();
  const FormulaSize least = ModelEncoder(default_encoding(), nullptr, &adder).size(model);
  EXPECT_GT(ModelEncoder(default_encoding()).size(model).literals, least.literals);
  ModelEncoder tight(default_encoding(), nullptr, nullptr, least.literals);
  EXPECT_EQ(tight.size(model), least);
  EXPECT_EQ(tight.plan(model).sums.at(0), &adder);
  EXPECT_EQ(ModelEncoder(default_encoding(), nullptr, nullptr, least.literals - 1).size(model),
            oversized);
}

TEST(AtMostOneGroups, AreFoundInConstraintsAndClauses) {
  Model model;
  model.variables = 13;
  model.constraints.add(exactly(1, literals({1, 2, 3})));
  model.constraints.add(at_least(2, literals({4, 5, 6})));
  model.constraints.add(at_most(1, literals({10, 11, 12})).only_if(Lit(13)));
  for (const auto& pair : {literals({-7, -8}), literals({-7, -9}), literals({-8, -9})}) {
    model.clauses.add(pair);
  }
  const auto groups_in = [&](std::initializer_list<int> list) {
    std::vector<std::pair<Places, bool>> found;
    for (const auto& group : AtMostOneGroups(model).partition(literals(list))) {
      found.emplace_back(group.members, group.exactly_one);
    }
    return found;
  };
  using Groups = decltype(groups_in({}));
  EXPECT_EQ(groups_in({3, -4, 1, -6, 2}), (Groups{{{0, 2, 4}, true}, {{1, 3}, false}}));
  EXPECT_EQ(groups_in({1, 2, 1}), (Groups{{{0, 1}, false}, {{2}, false}}));
  EXPECT_EQ(groups_in({10, 11, 4, 5}).size(), 4U);
  EXPECT_EQ(groups_in({9, 8, 7}), (Groups{{{0, 1, 2}, false}}));
  model.clauses.add(literals({7, 8, 9}));
  model.constraints.add(at_most(2, literals({4, 5, 6})));
  EXPECT_EQ(groups_in({9, 8, 7, -4, -5, -6}), (Groups{{{0, 1, 2}, true}, {{3, 4, 5}, true}}));
}

using WeightedSize = PerWeighted;
INSTANTIATE_TEST_SUITE_P(All, WeightedSize, PerWeighted::all(), PerWeighted::name);

TEST_P(WeightedSize, ShrinksWithGroups) {
  Random random(5);
  const auto terms = random_terms(80, 1, 30, random);
  const std::vector<Lit> x = first_variables(80);
  Model model;
  model.variables = 80;
  for (std::size_t first = 0; first < x.size(); first += 10) {
    model.constraints.add(at_most(1, std::span(x).subspan(first, 10)));
  }
  const AtMostOneGroups groups(model);
  WeightedEncoder encoder(encoding());
  for (const WeightedConstraint& sum : {sum_at_most(120, terms), sum_at_least(120, terms)}) {
    EXPECT_LT(encoder.size(sum, &groups).clauses, encoder.size(sum).clauses);
  }
}

}  // namespace
}  // namespace amk
