// Each test writes a proof, and has VeriPB judge it.

#include <amk/encoders/weighted/incremental/bound.hpp>
#include <amk/encoders/weighted/incremental/counters.hpp>
#include <amk/problems/inequalities.hpp>
#include <amk/problems/unit_weights.hpp>
#include <amk/support/process.hpp>

#include <tests/encoders/weighted/weighted_cases.hpp>

namespace amk {
namespace {

/// A sink with a proof, and the rows that the proof starts from.
class Certified {
 public:
  Certified() { sink.certify_in(&proof); }

  void hold(const Inequality& row) {
    if (row.normalized().degree > 0) rows_ << row << " ;\n";
  }
  void hold(const Model& model) {
    model.clauses.for_each_clause([&](auto clause) { hold(as_inequality(clause)); });
    const auto hold_sides = [&](const auto& rows) {
      for (std::size_t index = 0; index < rows.size(); ++index) {
        hold(at_least_side(rows[index]));
        hold(at_most_side(rows[index]));
      }
    };
    hold_sides(model.constraints);
    hold_sides(model.weighted);
  }

  /// Whether each step follows, and the checker ends up holding each of the sink's clauses.
  testing::AssertionResult is_accepted() {
    sink.for_each_clause([&](auto clause) { proof << "e " << as_inequality(clause) << ";\n"; });
    proof << "output NONE;\nconclusion NONE;\nend pseudo-Boolean proof;\n";
    proof.flush();
    rows_.flush();
    const Descriptor said = Descriptor::scratch_file();
    wait_for(start_program({AMK_SOURCE_DIR "/build/checker/bin/veripb", "--opb", model_file_.path(),
                            proof_file_.path()},
                           {-1, said.number(), said.number()}));
    const std::string verdict = said.contents();
    if (verdict.find("s VERIFIED NO CONCLUSION") != std::string::npos &&
        verdict.find("Warning") == std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << verdict;
  }

 private:
  static Inequality as_inequality(std::span<const std::int32_t> clause) {
    Inequality result{{}, 1};
    for (const std::int32_t literal : clause) result.add(1, Lit(literal));
    return result;
  }

  Descriptor model_file_ = Descriptor::scratch_file();
  Descriptor proof_file_ = Descriptor::scratch_file();
  OpbText rows_{[this](std::string_view text) { model_file_.write(text); }};

 public:
  Proof proof{[this](std::string_view text) { proof_file_.write(text); }};
  ClauseStore sink;
};

testing::AssertionResult is_certified(ModelEncoder encoder, const Model& model) {
  Certified certified;
  certified.hold(model);
  encoder.encode(model, certified.sink);
  ClauseStore plain;
  encoder.encode(model, plain);
  if (!std::ranges::equal(plain.words(), certified.sink.words()))
    return testing::AssertionFailure() << "a proof changes the clauses";
  return certified.is_accepted();
}

/// Makes many rows over variables of their own. A hidden assignment meets them all, since after a
/// contradiction the checker would take any step.
class PlantedRows {
 public:
  explicit PlantedRows(std::uint64_t seed) : random(seed) {}

  int below(int limit) { return static_cast<int>(random.below(static_cast<std::size_t>(limit))); }
  Weight up_to(Weight most) {
    return static_cast<Weight>(random.below(static_cast<std::size_t>(most) + 1));
  }
  bool is_true(Lit literal) const {
    return values_[static_cast<std::size_t>(literal.var().number())] != literal.negative();
  }
  Lit fresh(bool value) {
    values_.push_back(below(2) == 0);
    const Lit literal(++model.variables);
    return is_true(literal) == value ? literal : ~literal;
  }

  /// In some lists, literals are repeated or opposite.
  std::vector<Lit> literals(int size, int trues) {
    const bool repeats = below(4) == 0;
    std::vector<Lit> result;
    while (std::ssize(result) < size) {
      const bool value = std::ssize(result) < trues;
      result.push_back(repeats && !result.empty() && below(4) == 0 ? again(result, value)
                                                                   : fresh(value));
    }
    random.shuffle(result);
    return result;
  }

  /// None, or a variable of its own, or one of the row's.
  std::optional<Lit> guard(const std::vector<Lit>& literals) {
    const int kind = below(8);
    if (kind == 0) return again(literals, below(2) == 0);
    return kind < 3 ? std::optional(fresh(below(2) == 0)) : std::nullopt;
  }

  /// At most one is true, or exactly one, as a row or by pairs.
  std::vector<Lit> group(int size) {
    const bool exactly_one = below(2) == 0;
    std::vector<Lit> members{fresh(exactly_one || below(2) == 0)};
    while (std::ssize(members) < size) members.push_back(fresh(false));
    random.shuffle(members);
    if (below(2) == 0) {
      model.constraints.add(between(exactly_one ? 1 : 0, 1, members));
      return members;
    }
    for (auto first = members.begin(); first != members.end(); ++first) {
      for (auto second = members.begin(); second != first; ++second)
        model.clauses.add(~*first, ~*second);
    }
    if (exactly_one) model.clauses.add(members);
    return members;
  }

  Weight value_of(std::span<const WeightedLit> terms) const {
    Weight sum = 0;
    for (const auto [weight, literal] : terms) sum += is_true(literal) ? weight : 0;
    return sum;
  }

  /// One bound, or both, or an equation. Under a false guard they need not hold, nor be possible.
  void add_sum(const std::vector<Lit>& literals, Weight heaviest) {
    const int style = below(6);
    const Weight factor = style == 0 ? 3 : 1;
    std::vector<WeightedLit> terms;
    for (const Lit literal : literals) {
      const Weight weight = style == 1 ? 4 * heaviest + below(2) : 1 + up_to(heaviest - 1);
      const Weight scale = style == 2 && below(4) == 0 ? 20 : factor;
      terms.push_back({style == 3 && below(3) == 0 ? -weight : weight * scale, literal});
    }
    WeightedConstraint row = sum_exactly(value_of(terms), terms);
    row.guard = guard(literals);
    const Weight shift = row.guard && !is_true(*row.guard) ? 2 * heaviest : 0;
    const int sides = below(5);
    if (sides > 0) {
      row.at_least = sides <= 2 ? -WeightedConstraint::unbounded
                                : row.at_least - up_to(heaviest) + up_to(shift);
      row.at_most =
          sides == 3 ? WeightedConstraint::unbounded : row.at_most + up_to(heaviest) - up_to(shift);
    }
    model.weighted.add(row);
  }

  Random random;
  Model model;

 private:
  Lit again(const std::vector<Lit>& literals, bool value) {
    const Lit literal = literals[random.below(literals.size())];
    return is_true(literal) == value ? literal : ~literal;
  }

  std::vector<bool> values_{false};
};

/// More with AMK_PROOF_ROUNDS, after a change to an encoding.
std::uint64_t rounds() {
  const char* const wanted = std::getenv("AMK_PROOF_ROUNDS");
  return wanted != nullptr ? std::stoull(wanted) : 1;
}

template <auto table>
class PerEntry : public testing::TestWithParam<std::size_t> {
 public:
  static auto all() { return testing::Range<std::size_t>(0, table().size()); }
  static std::string name(const testing::TestParamInfo<std::size_t>& info) {
    return std::string(table()[info.param].name);
  }
  static const auto& encoding() { return table()[GetParam()]; }
};

using CertifiedCounter = PerEntry<encodings>;

TEST_P(CertifiedCounter, DerivesEachClauseFromItsRow) {
  for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
    PlantedRows rows(seed);
    Encoder encoder(encoding());
    for (int row = 0; row < 60; ++row) {
      const int n = 1 + rows.below(row % 12 == 0 ? 90 : row % 3 == 0 ? 30 : 12);
      const int few = encoding().max_k || rows.below(4) == 0 ? std::min(n, 1) : rows.below(n + 1);
      const int k = rows.below(4) == 0 ? n - few : few;
      const std::vector<Lit> literals = rows.literals(n, k);
      Constraint constraint =
          std::array{at_most(k, literals), at_least(k, literals), exactly(k, literals),
                     between(k - 2, k + 1, literals)}[rows.random.below(4)];
      constraint.guard = rows.guard(literals);
      if (constraint.guard && !rows.is_true(*constraint.guard))
        constraint.at_least += rows.below(2);
      if (encoder.accepts(constraint) && encoder.size(constraint).clauses < 2000)
        rows.model.constraints.add(constraint);
    }
    EXPECT_GT(rows.model.constraints.size(), 25);
    ASSERT_TRUE(is_certified(ModelEncoder(encoding()), rows.model)) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(All, CertifiedCounter, CertifiedCounter::all(), CertifiedCounter::name);

/// Only long rows get grids, pairs, and merges that leave wires out.
TEST(CertifiedNetwork, DerivesTheClausesOfLongRows) {
  PlantedRows rows(1);
  for (const int k : {1, 2, 7, 60, 135})
    rows.model.constraints.add(at_most(k, rows.literals(140, k)));
  EXPECT_TRUE(is_certified(ModelEncoder(default_encoding()), rows.model));
}

class CertifiedSum : public PerWeighted {
 protected:
  static Weight heaviest(int row) {
    const bool is_unary = encoding() != nullptr && encoding()->name == "SeqCounter";
    return std::array<Weight, 4>{2, 7, is_unary ? 3 : 60, is_unary ? 5 : Weight{1} << 53}[row % 4];
  }
};

TEST_P(CertifiedSum, DerivesEachClauseFromItsRow) {
  for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
    PlantedRows rows(seed);
    for (int row = 0; row < 52; ++row) {
      const int n = 1 + rows.below(row % 4 == 3 ? 5 : row % 10 == 0 ? 45 : 12);
      rows.add_sum(rows.literals(n, rows.below(n + 1)), heaviest(row));
    }
    ASSERT_TRUE(is_certified(encoder(), rows.model)) << seed;
  }
}

TEST_P(CertifiedSum, DerivesWhatItTakesFromGroups) {
  for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
    PlantedRows rows(seed);
    for (int row = 0; row < 60; ++row) {
      std::vector<Lit> literals = rows.literals(rows.below(3), 1);
      for (int groups = 1 + rows.below(4); groups > 0; --groups) {
        for (const Lit member : rows.group(2 + rows.below(4))) {
          if (rows.below(12) != 0 || literals.empty()) literals.push_back(member);
        }
      }
      rows.add_sum(literals, heaviest(row % 3));
    }
    ASSERT_TRUE(is_certified(encoder(), rows.model)) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(All, CertifiedSum, PerWeighted::all(), PerWeighted::name);

TEST(CertifiedRow, IsRefutedIfItIsImpossible) {
  const std::vector<WeightedLit> even = weigh({2, 4, 4, 6});
  for (const WeightedConstraint& row : {sum_exactly(7, even), WeightedConstraint{even, 9, 5},
                                        sum_at_most(-1, even), sum_at_least(17, even)})
    EXPECT_TRUE(is_certified(ModelEncoder(default_encoding()), model_with(4, row)));
  Model crossed;
  crossed.variables = 6;
  crossed.constraints.add(between(4, 3, first_variables(6)));
  EXPECT_TRUE(is_certified(ModelEncoder(default_encoding()), crossed));
}

/// Parts of both kinds under a random tree, with the clauses that put each ladder in order.
SumTree planted_tree(PlantedRows& rows, int parts, Weight heaviest, Weight factor) {
  SumTree tree;
  std::vector<SumTree::Node> open;
  while (std::ssize(open) < parts) {
    SumPart part{{}, rows.below(2) == 0 ? SumPart::Kind::ladder : SumPart::Kind::exclusive};
    const int trues = rows.below(part.kind == SumPart::Kind::ladder ? 3 : 2);
    for (int place = 0, size = 1 + rows.below(3); place < size; ++place) {
      const Lit literal = rows.fresh(place < trues);
      if (place > 0 && part.kind == SumPart::Kind::ladder)
        rows.model.clauses.add(~literal, part.terms.back().literal);
      part.terms.push_back({factor * (1 + rows.up_to(heaviest - 1)), literal});
    }
    open.push_back(tree.add(part));
  }
  for (; open.size() > 1; open.pop_back()) {
    rows.random.shuffle(open);
    open[0] = tree.join(open[0], open.back());
  }
  return tree;
}

using CertifiedBound = PerEntry<incremental_encodings>;

TEST_P(CertifiedBound, DerivesEachTighterBound) {
  for (std::uint64_t seed = 0; seed < rounds(); ++seed) {
    PlantedRows rows(seed);
    std::vector<SumTree> trees;
    for (int tree = 0; tree < 40; ++tree) {
      const Weight heaviest = std::array<Weight, 4>{1, 4, 20, Weight{1} << 50}[tree % 4];
      trees.push_back(planted_tree(rows, 1 + rows.below(tree % 4 < 2 ? 25 : 5), heaviest,
                                   tree % 3 == 0 ? 3 : 1));
    }
    Certified certified;
    certified.hold(rows.model);
    VariablePool pool(rows.model.variables);
    for (const SumTree& tree : trees) {
      const std::vector<WeightedLit> terms = tree.terms();
      const Weight least = rows.value_of(terms);
      Weight bound = least + rows.up_to(tree.reach() - least);
      if (IncrementalBound::clauses_for(encoding(), tree, least, bound, 5000) > 5000) continue;
      const Inequality row = at_most_side(sum_at_most(least, terms));
      certified.hold(row);
      const Proof::Id bounded = recall_side(certified.proof, row);
      IncrementalBound sum(encoding(), tree, bound, pool, certified.sink);
      for (int step = 0; step < 4; ++step, bound = least + rows.up_to(bound - least)) {
        for (const Lit literal : sum.at_most(bound, bound == least ? 0 : bounded))
          certified.sink.add(literal);
      }
    }
    EXPECT_GT(certified.sink.clauses(), 1000);
    ASSERT_TRUE(certified.is_accepted()) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(All, CertifiedBound, CertifiedBound::all(), CertifiedBound::name);

TEST(CertifiedCounters, GiveEachDigitsDefinitionOverTheLeaves) {
  PlantedRows rows(1);
  std::vector<SumTree> trees;
  for (const int parts : {2, 3, 9, 40}) trees.push_back(planted_tree(rows, parts, 1, 1));
  Certified certified;
  certified.hold(rows.model);
  VariablePool pool(rows.model.variables);
  Counters counters(pool, certified.sink);
  for (const SumTree& tree : trees) {
    const Counters::Id number = counters.sum(tree, 3);
    for (Weight value = 1; value <= counters.most(number); value += 1 + value / 3) {
      const Lit digit = counters.at_least(number, value);
      const Proof::Definition definition = counters.definition(number, value);
      const Inequality reached = at_least_side(sum_at_least(value, tree.terms()));
      certified.proof.implied(reached.only_if(digit), definition.if_true);
      certified.proof.implied(reached.negated().only_if(~digit), definition.if_false);
    }
  }
  EXPECT_TRUE(certified.is_accepted());
}

TEST(CertifiedGroup, HasAtMostOneTrueLiteralOnlyIfTheRowsSaySo) {
  for (const bool is_group : {true, false}) {
    PlantedRows rows(2);
    std::vector<Lit> group = rows.group(6);
    if (!is_group) group.push_back(rows.fresh(false));
    Certified certified;
    certified.hold(rows.model);
    certified.proof.implied(at_most_side(at_most(1, group)),
                            AtMostOneGroups::certify(certified.proof, group));
    EXPECT_EQ(bool{certified.is_accepted()}, is_group);
  }
}

/// At most two of five, through a literal for "two of the first three".
testing::AssertionResult accepts_with(Weight meant, std::initializer_list<int> clause) {
  const std::vector<Lit> x = first_variables(5);
  Certified certified;
  const Inequality row = at_most_side(at_most(2, x));
  certified.hold(row);
  Meanings meanings(certified.sink);
  meanings.start_bound(certified.proof.recall(row), std::nullopt);
  const Subtotal first = meanings.count(std::span(x).first(3));
  meanings.define(Lit(6), first, meant);
  meanings.limit(meanings.sum(first, meanings.count(std::span(x).last(2))), 2);
  meanings.add(std::vector<Lit>(clause.begin(), clause.end()));
  meanings.finish();
  return certified.is_accepted();
}

TEST(Meanings, LetNoWrongClauseOrMeaningPass) {
  EXPECT_TRUE(accepts_with(2, {-1, -3, 6}));
  EXPECT_TRUE(accepts_with(2, {-6, -5}));
  EXPECT_FALSE(accepts_with(2, {-1, 6}));
  EXPECT_FALSE(accepts_with(2, {-6}));
  EXPECT_FALSE(accepts_with(1, {-6, -5}));
}

TEST(Meanings, CannotProveATighterBoundThanTheRows) {
  const std::vector<Lit> x = first_variables(9);
  Certified certified;
  certified.hold(at_most_side(at_most(3, x)));
  VariablePool pool;
  Encoder().encode(at_most(2, x), pool, certified.sink);
  EXPECT_FALSE(certified.is_accepted());
}

TEST(Meanings, AreRefusedByAnEncodingThatHasNone) {
  Encoding own = find_encoding("Seq");
  own.nearest_certified = "Knuth";
  Certified certified;
  VariablePool pool;
  EXPECT_THROW(Encoder(own).encode(at_most(2, first_variables(5)), pool, certified.sink),
               InputError);
  EXPECT_EQ(certified.sink.clauses(), 0);
}

}  // namespace
}  // namespace amk
