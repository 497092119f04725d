#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/cardinality/network/band.hpp>

#include "encoded.hpp"

#include <set>

namespace amk {
namespace {

FormulaSize size_of(std::string_view name, const Shape& shape) {
  return Encoder(find_encoding(name)).size(shape);
}

class Edges : public PerEncoding {};

TEST_P(Edges, AnAtMostOneEncodingRefusesOtherBounds) {
  Encoded formula(encoding(), 4, {});
  const std::vector<Lit> x = first_variables(4);
  EXPECT_EQ(formula.encoder.accepts(at_most(2, x)), !encoding().max_k);
  if (!encoding().max_k) return;
  EXPECT_THROW(formula.add(at_most(2, x)), InputError);
  EXPECT_THROW(formula.add(between(1, 2, x)), InputError);
  EXPECT_EQ(formula.size(), FormulaSize{});
  EXPECT_EQ(formula.encoder.size(exactly(1, x)).clauses,
            formula.encoder.size(at_most(1, x)).clauses + 1);
}

TEST_P(Edges, ImpossibleBoundsAreUnsatisfiable) {
  const std::vector<Lit> x = first_variables(3);
  constexpr std::int64_t huge = std::numeric_limits<std::int64_t>::max();
  for (const Constraint& constraint : {exactly(10, x), at_most(-1, x), at_least(huge, x),
                                       at_most(-huge - 1, x), between(2, 1, x)}) {
    EXPECT_EQ(Encoded(encoding(), 3, {constraint}).models(), 0);
  }
  EXPECT_EQ(Encoded(encoding(), 3, {between(-huge - 1, huge, x)}).models(), 8);
}

TEST_P(Edges, ATrivialConstraintStillClaimsItsVariables) {
  Encoded formula(encoding(), 0, {at_most(50, first_variables(20))});
  EXPECT_EQ(formula.clauses.clauses(), 0U);
  EXPECT_EQ(formula.pool.fresh().number(), 21);
}

TEST_P(Edges, PermutationsOfFive) {
  Encoded formula(encoding(), 25, {});
  for (int line = 0; line < 5; ++line) {
    std::vector<Lit> row;
    std::vector<Lit> column;
    for (int place = 0; place < 5; ++place) {
      row.emplace_back(5 * line + place + 1);
      column.emplace_back(5 * place + line + 1);
    }
    formula.add(exactly(1, row));
    formula.add(exactly(1, column));
  }
  EXPECT_EQ(formula.models(), 120);
}

TEST_P(Edges, ExactlyFiveOfTen) {
  const Encoded formula(encoding(), 10, {exactly(bound(5), first_variables(10))});
  EXPECT_EQ(formula.models(), encoding().max_k ? 10 : 252);
}

TEST_P(Edges, RepeatedAndOppositeLiteralsCountEachTime) {
  const Lit x(1);
  const Lit y(2);
  const Encoded repeated(encoding(), 2, {at_most(1, std::array{x, x, y})});
  EXPECT_EQ(repeated.models({x}), 0);
  EXPECT_EQ(repeated.models({~x}), 2);
  const Encoded opposite(encoding(), 2, {at_most(1, std::array{x, ~x, y})});
  EXPECT_EQ(opposite.models({y}), 0);
  EXPECT_EQ(opposite.models({~y}), 2);
}

TEST_P(Edges, AFalseGuardLeavesTheInputsFree) {
  const Lit guard(5);
  const Encoded formula(encoding(), 5, {at_least(3, first_variables(4)).only_if(guard)});
  EXPECT_EQ(formula.models({guard}), 5);
  EXPECT_EQ(formula.models({~guard}), 16);
}

TEST_P(Edges, TheLastVariablesAreUsedOrRefusedButNeverWrapped) {
  const Shape shape{40, 0, bound(3)};
  const int needed = static_cast<int>(Encoder(encoding()).size(shape).aux_vars);
  std::vector<Lit> x;
  x.reserve(40);
  for (int below = 0; below < 40; ++below) x.emplace_back(max_variable - needed - below);
  Encoded fits(encoding(), 0, {at_most(shape.at_most, x)});
  EXPECT_EQ(fits.pool.used(), max_variable);
  for (const int word : fits.clauses.words()) {
    ASSERT_TRUE(word == 0 || std::abs(word) >= x.back().dimacs());
  }
  if (needed == 0) return;
  const std::uint64_t before = fits.clauses.clauses();
  EXPECT_THROW(fits.add(at_most(shape.at_most, x)), LimitError);
  EXPECT_EQ(fits.clauses.clauses(), before);
}

TEST_P(Edges, SizesAreExactAndEveryNewVariableIsUsedBothWays) {
  Encoder encoder(encoding());
  for (int n = 2; n <= (encoding().name == "Naive" ? 12 : 130); n += 1 + n / 24 * 7) {
    for (int k = 1; k <= bound(n - 1); k += 1 + n / 24 * 2) {
      const std::vector<Lit> x = first_variables(n);
      const Constraint constraint = n % 2 == 0 ? at_most(k, x) : at_most(k, x).only_if(x[0]);
      const Encoded formula(encoding(), n, {constraint});
      ASSERT_EQ(formula.size(), encoder.size(constraint)) << k << " of " << n;
      if (encoding().name == "Seq") continue;
      const std::set<int> seen(formula.clauses.words().begin(), formula.clauses.words().end());
      for (int variable = n + 1; variable <= formula.pool.used(); ++variable) {
        ASSERT_TRUE(seen.contains(variable) && seen.contains(-variable)) << k << " of " << n;
      }
    }
  }
}

TEST_P(Edges, AnEncoderWritesTheSameClausesEachTime) {
  const std::vector<Lit> x = first_variables(encoding().name == "Naive" ? 12 : 300);
  const Constraint plain = at_most(bound(9), x);
  Encoder reused(encoding());
  for (const Constraint& constraint : {plain, plain.only_if(Lit(-400)), plain, plain.only_if(x[1]),
                                       plain, plain.only_if(Lit(401))}) {
    VariablePool pool(500);
    ClauseStore again;
    reused.encode(constraint, pool, again);
    EXPECT_TRUE(
        std::ranges::equal(again.words(), Encoded(encoding(), 500, {constraint}).clauses.words()));
  }
}

INSTANTIATE_TEST_SUITE_P(Table, Edges, PerEncoding::all(), PerEncoding::name);

TEST(Sizes, FollowThePublishedFormulas) {
  for (std::int64_t n = 2; n <= 70; ++n) {
    for (std::int64_t k = 1; k < n; ++k) {
      EXPECT_EQ(size_of("Seq", {n, 0, k}).clauses, 2 * n * k + n - 3 * k - 1);
      EXPECT_EQ(size_of("Seq", {n, 0, k}).aux_vars, (n - 1) * k);
      EXPECT_EQ(size_of("Seq", {n, k, k}).clauses, 2 * n * n - n - 2);
      EXPECT_EQ(size_of("Knuth", {n, 0, k}).clauses, 2 * k * (n - k) + n - 2 * k);
      EXPECT_EQ(size_of("Knuth", {n, 0, k}).aux_vars, k * (n - k));
      EXPECT_EQ(size_of("Bdd", {n, 0, k}).clauses, 2 * (k + 1) * (n - k) - k);
      EXPECT_LE(size_of("Adder", {n, 0, k}).clauses, 7 * n);
    }
  }
  EXPECT_EQ(size_of("Naive", {67, 0, 32}).clauses, 14226520737620288370U);
  EXPECT_EQ(size_of("Naive", {1'000'000, 0, 500'000}), (FormulaSize{0, uncountable, uncountable}));
}

TEST(Encoder, FillsAReservedStoreWithoutGrowingIt) {
  /// Growing may leave a block where it is, so this tells the end of the block.
  struct Store : ClauseStore {
    const std::int32_t* limit() const { return limit_; }
  };
  for (const Encoding& encoding : encodings()) {
    for (const int n : {3, 7, 20}) {
      const std::vector<Lit> inputs = first_variables(n);
      const Constraint constraint = at_most(encoding.max_k.value_or(n - 2), inputs);
      Encoder encoder(encoding);
      Store store;
      store.reserve(encoder.size(constraint));
      const std::int32_t* const limit = store.limit();
      VariablePool pool;
      encoder.encode(constraint, pool, store);
      EXPECT_EQ(store.limit(), limit) << encoding.name << " " << n;
    }
  }
}

TEST(Compact, IsNoLargerThanAnyOtherArcConsistentEncoding) {
  std::vector<Encoder> others;
  for (const Encoding& encoding : encodings()) {
    // Naive's few clauses at k near n are very long.
    if (encoding.arc_consistent && encoding.name != "Naive") others.emplace_back(encoding);
  }
  Encoder compact(find_encoding("Compact"));
  for (int n = 2; n <= 2000; n += 1 + n / 40 * 5) {
    for (int k = 1; k < n; k += 1 + std::min(k, n - k) / 4) {
      const Shape shape{n, 0, k};
      for (Encoder& other : others) {
        if (!other.accepts(shape)) continue;
        ASSERT_LE(compact.size(shape).clauses, other.size(shape).clauses)
            << other.encoding().name << ", " << to_string(shape);
      }
    }
  }
}

TEST(Band, CountsItsWaysInClosedForm) {
  using network::Band;
  for (const Band band : {Band::unrelated(5, 3), Band{7, 6, 7, 0}, Band{6, 9, 6, 4},
                          Band{8, 6, 2, 0}, Band{5, 6, 1, 1}, Band{4, 0, 4, 0}}) {
    int ways = 0;
    for (int sum = 0; sum <= band.a + band.b; ++sum) {
      for (int i = 0, j = sum; j >= 0; ++i, --j) {
        ways += i <= band.a && j <= band.b && i - j <= band.a_lead && j - i <= band.b_lead;
      }
      EXPECT_EQ(band.ways_up_to(sum), ways);
    }
  }
}

TEST(ModelEncoder, SendsEachConstraintToItsEncoding) {
  const std::vector<Lit> x = first_variables(6);
  Model model;
  model.variables = 7;
  model.clauses.add(~x[0], Lit(7));
  for (const Constraint& constraint :
       {at_least(1, x), at_most(3, x), at_most(9, x), exactly(1, std::span(x).first(4))}) {
    model.constraints.add(constraint);
  }
  const Encoding& ladder = find_encoding("Ladder");
  EXPECT_FALSE(ModelEncoder(ladder).accepts(model));

  ModelEncoder encoder(find_encoding("Seq"), &ladder);
  std::string uses;
  for (const CounterPlan& counter : encoder.plan(model).counters)
    uses.append(counter.at_most ? counter.at_most->name : "none").append(" ");
  EXPECT_EQ(uses, "none Seq none Ladder ");

  Encoded formula(ladder, 7, {});
  formula.pool.claim(Var(encoder.encode(model, formula.clauses)));
  EXPECT_EQ(formula.size(), encoder.size(model));
  EXPECT_EQ(formula.clauses.clauses(), 1U + 1 + 32 + 15);
  EXPECT_EQ(formula.models(), (1 + 3 * 2) * 4);
}

TEST(ModelEncoder, RefusesARowThatItWouldLeaveOut) {
  Model model;
  model.add(Linear{std::array{WeightedLit{2, Lit(1)}}, Relation::unequal, 2});
  ClauseStore clauses;
  EXPECT_THROW(ModelEncoder(default_encoding()).encode(model, clauses), InputError);
}

}  // namespace
}  // namespace amk
