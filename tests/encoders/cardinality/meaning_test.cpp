#include <amk/problems/random.hpp>
#include <amk/solvers/solver_spec.hpp>

#include "encoded.hpp"

namespace amk {
namespace {

class Meaning : public PerEncoding {
 protected:
  int draw(int least, int most) {
    return least + static_cast<int>(random_.below(static_cast<std::size_t>(most - least) + 1));
  }

  /// Small bounds, large bounds and the middle come up alike.
  int draw_bound(int n) {
    const int edge = draw(1, std::min(n - 1, 12));
    if (encoding().name == "Naive") return 1 + int{n < 60};
    return bound(std::array{edge, n - edge, draw(1, n - 1), draw(1, 1 + n / 6)}[random_.below(4)]);
  }

  /// The inputs in a random order, or with a run of neighbours first: networks treat the two apart.
  std::vector<Lit> draw_order(std::vector<Lit> inputs) {
    const int n = static_cast<int>(inputs.size());
    if (draw(0, 2) == 0) {
      std::rotate(inputs.begin(), inputs.begin() + draw(0, n - 1), inputs.end());
      for (int swaps = draw(0, n / 4); swaps > 0; --swaps) {
        std::swap(inputs[random_.below(inputs.size())], inputs[random_.below(inputs.size())]);
      }
    } else {
      random_.shuffle(inputs);
    }
    return inputs;
  }

  Random random_{1};
};

TEST_P(Meaning, HoldsOnEveryAssignmentWithTheDeclaredStrength) {
  const Findings findings = verify_encoding(encoding(), 8);
  EXPECT_EQ(findings.fault, "");
  EXPECT_EQ(findings.strength == Strength::arc_consistent, encoding().arc_consistent)
      << findings.weakness;
}

TEST_P(Meaning, PropagatesAtLargerSizes) {
  if (!encoding().arc_consistent) return;
  const bool planned = encoding().name == "Compact";
  for (int round = 0; round < (planned ? 240 : 30); ++round) {
    const int n = draw(9, planned && round % 20 == 0 ? 1500 : 120);
    const int k = draw_bound(n);
    SCOPED_TRACE(to_string(Shape{n, 0, k}));
    const std::vector<Lit> inputs = first_variables(n);
    const Lit guard(n + 1);
    const Encoded formula(encoding(), n + 1, {at_most(k, inputs).only_if(guard)});
    Propagator propagator(formula.clauses, formula.pool.used());
    for (int trial = 0; trial < 10; ++trial) {
      const std::vector<Lit> order = draw_order(inputs);
      const auto rest = std::span(order).subspan(static_cast<std::size_t>(k));
      for (const Lit lit : std::span(order.data(), rest.data())) propagator.assume(lit);

      propagator.assume(guard);
      ASSERT_TRUE(std::ranges::all_of(rest, [&](Lit lit) { return propagator.is_true(~lit); }));
      ASSERT_TRUE(propagator.satisfiable());
      propagator.retract();

      propagator.assume(rest[0]);
      ASSERT_TRUE(propagator.is_true(~guard));
      ASSERT_FALSE(propagator.in_conflict());
      for (int level = 0; level <= k; ++level) propagator.retract();
    }
  }
}

TEST_P(Meaning, AgreesWithCountingAtLargerSizes) {
  const SolverSpec cadical("cadical");
  for (int round = 0; round < 60; ++round) {
    const int n = draw(9, 90);
    const int k = draw_bound(n);
    const int trues = k + round % 2;
    const std::vector<Lit> inputs = first_variables(n);
    Encoded formula(encoding(), n, {at_most(k, inputs)});
    int place = 0;
    for (const Lit lit : draw_order(inputs)) formula.clauses.add(place++ < trues ? lit : ~lit);
    const std::unique_ptr<Solver> solver = cadical.make();
    solver->load(formula.clauses, formula.pool.used());
    ASSERT_EQ(solver->solve({}), trues <= k ? Answer::sat : Answer::unsat) << k << " of " << n;
  }
}

TEST_P(Meaning, CountsEachOccurrenceOfALiteral) {
  constexpr int variables = 4;
  for (int round = 0; round < 100; ++round) {
    std::vector<Lit> lits;
    for (int left = draw(2, 11); left > 0; --left) {
      lits.emplace_back(draw(1, variables) * (2 * draw(0, 1) - 1));
    }
    const int k = bound(draw(1, static_cast<int>(lits.size())));
    Constraint constraint = between(draw(0, k), k, lits);
    if (round % 2 == 0) constraint.guard = lits[0];

    int expected = 0;
    for (int bits = 0; bits < 1 << variables; ++bits) {
      const auto value = [&](Lit x) {
        return (bits >> (x.var().number() - 1) & 1) != x.negative();
      };
      const auto count = std::ranges::count_if(lits, value);
      expected += (constraint.guard && !value(*constraint.guard)) ||
                  (constraint.at_least <= count && count <= k);
    }
    ASSERT_EQ(Encoded(encoding(), variables, {constraint}).models(), expected) << round;
  }
}

INSTANTIATE_TEST_SUITE_P(Table, Meaning, PerEncoding::all(), PerEncoding::name);

bool is_caught(const Encoding& encoding, const Shape& shape, const std::vector<int>& words,
               int variables) {
  ClauseStore mutant;
  mutant.add_clauses(words);
  Findings findings;
  verify_formula(shape, mutant, variables, findings);
  return !findings.confirm(encoding);
}

// Here every literal is needed. Seq, Bdd and others have some whose loss changes nothing.
TEST(Verifier, CatchesEveryDroppedOrFlippedLiteralAndDroppedClause) {
  for (const char* name : {"Naive", "Knuth", "Totalizer", "Compact"}) {
    const Encoding& encoding = find_encoding(name);
    const Shape shape{7, 0, 3};
    const Encoded formula(encoding, 7, {at_most(shape.at_most, first_variables(7))});
    const std::vector<int> words(formula.clauses.words().begin(), formula.clauses.words().end());
    ASSERT_FALSE(is_caught(encoding, shape, words, formula.pool.used()));

    std::ptrdiff_t start = 0;
    for (std::ptrdiff_t place = 0; place < std::ssize(words); ++place) {
      std::vector<int> dropped = words;
      std::vector<int> flipped = words;
      int& word = *(flipped.begin() + place);
      dropped.erase(dropped.begin() + (word == 0 ? start : place), dropped.begin() + place + 1);
      EXPECT_TRUE(is_caught(encoding, shape, dropped, formula.pool.used())) << name << place;
      if (word == 0) {
        start = place + 1;
        continue;
      }
      word = -word;
      EXPECT_TRUE(is_caught(encoding, shape, flipped, formula.pool.used())) << name << place;
    }
  }
}

TEST(Verifier, CatchesSeqWithoutItsLastClause) {
  const Encoded formula(find_encoding("Seq"), 3, {at_most(1, first_variables(3))});
  ClauseStore mutant;
  mutant.add_clauses(formula.clauses.words().first(formula.clauses.words().size() - 3));
  Findings findings;
  verify_formula({3, 0, 1}, mutant, formula.pool.used(), findings);
  EXPECT_EQ(findings.fault,
            "at most 1 of 3: given x1 -x2 x3, the clauses are satisfiable, though the constraint "
            "is broken");
}

TEST(Verifier, RefutesAFalseClaimOfArcConsistency) {
  Encoding boastful = find_encoding("Adder");
  boastful.arc_consistent = true;
  const Findings findings = verify_encoding(boastful, 4);
  EXPECT_FALSE(findings.confirm(boastful));
  EXPECT_EQ(findings.weakness, "at most 1 of 4: given x3 x4, the clauses find no conflict");
}

TEST(Shape, NamesNoBoundThatIsAbsent) { EXPECT_EQ(to_string(Shape{1, 0}), "at least 0 of 1"); }

}  // namespace
}  // namespace amk
