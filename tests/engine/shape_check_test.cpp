#include <amk/encoders/cardinality/encoder.hpp>
#include <amk/engine/constraint_formula.hpp>
#include <amk/engine/user_encoder/shape_check.hpp>
#include <amk/problems/random.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <gtest/gtest.h>

namespace amk {
namespace {

std::vector<std::int32_t> words_of(const Encoding& encoding, const ProgramShape& shape) {
  VariablePool pool(shape.n);
  ClauseStore clauses;
  Encoder(encoding).encode(at_most(shape.k, first_variables(shape.n)), pool, clauses);
  return {clauses.words().begin(), clauses.words().end()};
}

ShapeVerdict verdict_on(const ProgramShape& shape, const std::vector<std::int32_t>& words) {
  return check_shape(shape, {shape.n, words}, usual_check_work);
}

bool is_right_by_brute_force(const ProgramShape& shape, const std::vector<std::int32_t>& words) {
  const ClauseStencil stencil(shape.n, words);
  const auto solver = SolverSpec().make();
  solver->load(stencil.clauses, stencil.variables);
  for (unsigned bits = 0; bits < 1U << shape.n; ++bits) {
    std::vector<Lit> inputs = first_variables(shape.n);
    for (Lit& input : inputs) input = (bits >> (input.dimacs() - 1) & 1) != 0 ? input : ~input;
    if ((solver->solve(inputs) == Answer::sat) != (std::popcount(bits) <= shape.k)) return false;
  }
  return true;
}

TEST(ShapeCheck, AgreesWithBruteForceWhenOneLiteralIsChanged) {
  Random random(1);
  int wrong = 0;
  for (const Encoding& encoding : encodings()) {
    const ProgramShape shape{10, encoding.max_k.value_or(3)};
    const std::vector<std::int32_t> right = words_of(encoding, shape);
    EXPECT_TRUE(verdict_on(shape, right).is_proved) << encoding.name;
    for (int trial = 0; trial < 6; ++trial) {
      std::vector<std::int32_t> words = right;
      const std::int32_t other = right[random.below(right.size())];
      std::int32_t& word = words[random.below(words.size())];
      if (word != 0) word = other == 0 ? -word : other;
      const bool is_right = is_right_by_brute_force(shape, words);
      wrong += int{!is_right};
      EXPECT_EQ(verdict_on(shape, words).fault.empty(), is_right) << encoding.name << trial;
    }
  }
  EXPECT_GT(wrong, 20);
}

TEST(ShapeCheck, FindsOneClauseTooManyInALargeFormula) {
  const ProgramShape shape{60, 6};
  for (const char* name : {"Seq", "Totalizer", "Adder", "Bdd", "CardNetwork", "ModTotalizer"}) {
    const std::vector<std::int32_t> right = words_of(find_encoding(name), shape);
    const int own = ClauseStencil(shape.n, right).variables + 1;
    // Each forbids one assignment in fifty million.
    for (const std::vector<std::int32_t>& extra :
         {std::vector{-3, -11, -27, -38, -44, -59, 0},
          std::vector{-3, -11, -27, own, 0, -own, -38, -44, -59, 0}}) {
      std::vector<std::int32_t> words = right;
      words.insert(words.end(), extra.begin(), extra.end());
      EXPECT_TRUE(verdict_on(shape, words).fault.ends_with("are 3 11 27 38 44 59")) << name;
    }
  }
}

TEST(ShapeCheck, WeighsTheInputs) {
  const ProgramShape shape{12, 40, {3, 5, 7, 9, 11, 13, 2, 4, 6, 8, 10, 12}};
  std::vector<WeightedLit> terms;
  terms.reserve(shape.weights.size());
  for (const Weight weight : shape.weights) {
    terms.push_back({weight, Lit(static_cast<int>(terms.size()) + 1)});
  }
  const auto fault_at = [&](Weight bound) {
    const Formula formula =
        formula_of(Linear{terms, Relation::at_most, bound}, nullptr, {.top_id = 12}).formula;
    return verdict_on(shape, {formula.clauses.words().begin(), formula.clauses.words().end()})
        .fault;
  };
  EXPECT_TRUE(fault_at(39).starts_with("its clauses forbid"));
  EXPECT_EQ(fault_at(40), "");
  EXPECT_TRUE(fault_at(41).starts_with("its clauses allow"));
}

}  // namespace
}  // namespace amk
