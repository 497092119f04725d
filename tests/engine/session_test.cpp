#include <amk/encoders/integer/encoding.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

#include "tests/engine/small_models.hpp"

#include <gmock/gmock.h>

#include <deque>

namespace amk::small {
namespace {

/// Asks one session a run of questions, and holds each answer against brute force.
class Interview {
 public:
  Interview(std::uint64_t seed, const Policy& policy, SolverSpec solver)
      : random_(seed),
        sample_(seed, static_cast<Format>(seed % 3), heaviest_weights.at(seed % 5)),
        states_{parse(sample_.text)},
        policy_(policy),
        solver_(std::move(solver)),
        context_{.tuning = seed % 2 == 0 ? tiny_tuning(seed / 2) : Tuning()} {
    session_.emplace(states_.back(), policy_, solver_, context_);
  }

  void run() {
    SCOPED_TRACE(sample_.text);
    for (int question = 0; question < 8; ++question) {
      const std::vector<Lit> assumptions = draw_literals(random_.below(4));
      if (random_.below(2) == 0) {
        ask_for_solution(assumptions);
      } else {
        ask_for_optimum(assumptions);
      }
      if (random_.below(3) == 0) add_row();
    }
  }

 private:
  std::vector<Lit> draw_literals(std::size_t count) {
    std::vector<Lit> literals;
    while (literals.size() < count) {
      const Lit literal(
          1 + static_cast<int>(random_.below(static_cast<std::size_t>(sample_.variables))));
      literals.push_back(random_.below(2) == 0 ? literal : ~literal);
    }
    return literals;
  }

  Hint draw_hint() { return {draw_literals(3 * random_.below(3))}; }

  void add_row() {
    Model& later = states_.emplace_back(states_.back());
    later.add(at_most(2, added_.emplace_back(draw_literals(5))));
    if (!session_->grow(later)) session_.emplace(later, policy_, solver_, context_);
  }

  std::optional<Weight> cost_under(unsigned bits, std::span<const Lit> assumptions) const {
    const Assignment values = values_of(bits, sample_.variables);
    const auto is_true = [&](Lit literal) { return values[literal]; };
    const auto holds = [&](const auto& row) { return std::ranges::count_if(row, is_true) <= 2; };
    if (!std::ranges::all_of(assumptions, is_true) || !std::ranges::all_of(added_, holds))
      return std::nullopt;
    return sample_.cost(bits);
  }

  std::optional<Weight> best_under(std::span<const Lit> assumptions) const {
    std::optional<Weight> best;
    for (unsigned bits = 0; bits < 1U << sample_.variables; ++bits) {
      const std::optional<Weight> cost = cost_under(bits, assumptions);
      if (cost && (!best || (sample_.maximize ? *cost > *best : *cost < *best))) best = cost;
    }
    return best;
  }

  void ask_for_solution(std::span<const Lit> assumptions) {
    const Solution found = session_->solve(assumptions, draw_hint());
    ASSERT_EQ(found.answer, best_under(assumptions) ? Answer::sat : Answer::unsat);
    if (found.answer == Answer::sat) {
      EXPECT_TRUE(cost_under(bits_of(found.values, sample_.variables), assumptions));
      return;
    }
    EXPECT_FALSE(best_under(found.core));
    for (const Lit literal : found.core) EXPECT_GT(std::ranges::count(assumptions, literal), 0);
  }

  void ask_for_optimum(std::span<const Lit> assumptions) {
    const Optimum found = session_->optimize(assumptions, draw_hint());
    EXPECT_EQ(found.cost, best_under(assumptions));
    EXPECT_EQ(found.answer(), found.cost ? Answer::sat : Answer::unsat);
  }

  Random random_;
  Sample sample_;
  std::deque<Model> states_;
  Policy policy_;
  SolverSpec solver_;
  Context context_;
  std::optional<Session> session_;
  std::vector<std::vector<Lit>> added_;
};

TEST(Session, AnswersARunOfQuestionsAsBruteForceDoes) {
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed)
    Interview(seed, {}, SolverSpec()).run();
}

TEST(Session, DoesSoOnZ3AndOnAProgram) {
  for (std::uint64_t seed = 0; seed < 4 && !HasFailure(); ++seed) {
    Interview(seed, {}, SolverSpec("z3")).run();
    Interview(seed, {.native = true}, SolverSpec("z3")).run();
    if (seed < 2) Interview(seed, {}, SolverSpec("minisat")).run();
  }
}

/// The model before its last row, and before the integers that only that has.
Model without_last_row(Model model) {
  IntegerModel& integers = model.integers;
  integers.rows.pop_back();
  std::size_t used = 5;
  for (const IntegerRow& row : integers.rows) {
    for (const Int x : variables_of(row.rule)) used = std::max(used, index_of(x) + 1);
  }
  integers.variables.resize(used);
  return model;
}

/// A hint must lead the session to each solution of the model.
void expect_solutions(Session& session, const Model& model) {
  const std::set<IntegerPoint> expected = solutions_by_brute_force(model);
  const IntegerObjective& goal = *model.integers.objective;
  std::optional<Value> best;
  for (const IntegerPoint& point : expected) {
    const Value cost = cost_of(goal, point);
    if (!best || (goal.maximize ? cost > *best : cost < *best)) best = cost;
    Hint hint;
    for (std::size_t index = 0; index < model.integers.variables.size(); ++index)
      hint.integers.push_back({static_cast<Int>(index), point[index]});
    const Solution found = session.solve({}, hint);
    ASSERT_EQ(found.answer, Answer::sat);
    for (const auto& [x, value] : hint.integers)
      ASSERT_EQ(found.values.integers[index_of(x)], value);
  }
  EXPECT_EQ(session.optimize().cost, best);
}

TEST(Session, TakesIntegerRowsOfEveryKindIntoItsSolver) {
  int grown = 0;
  for (unsigned seed = 0; seed < 30 * seeded_row_kinds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Model seeded = seeded_integer_model(seed);
    Model later = seed % 3 == 0 ? seeded : widened(seeded, 17);
    std::ranges::reverse(later.integers.rows);
    const Model first = without_last_row(later);
    const std::size_t choice = seed / seeded_row_kinds % (integer_encodings().size() + 1);
    Session session(first, {.integer = choice == 0 ? nullptr : &integer_encodings()[choice - 1]},
                    SolverSpec());
    session.solve();
    if (!session.grow(later)) continue;
    ++grown;
    expect_solutions(session, seeded);
  }
  EXPECT_GT(grown, 100);
}

TEST(Session, GivesASolverOnlyTheVariablesInUse) {
  struct Sizes : Observer {
    int most = 0;
    void formula(const FormulaSize& size, int inputs) override {
      most = std::max(most, inputs + static_cast<int>(size.aux_vars));
    }
  };
  const auto sizes = std::make_shared<Sizes>();
  const Model first = parse("p wcnf 400000 3 9\n9 1 400000 0\n2 -1 0\n3 -400000 0\n");
  Session session(first, {}, SolverSpec(), {sizes});
  EXPECT_EQ(session.optimize(std::array{Lit(-1), Lit(77)}).cost, 3);
  EXPECT_THAT(session.solve(std::array{Lit(5), Lit(1), Lit(-5)}).core,
              testing::ElementsAre(Lit(5), Lit(-5)));
  Model later = first;
  later.add_clause(std::array{Lit(-77), Lit(500000)});
  later.add_clause(std::array{Lit(-500000), Lit(-1)});
  ASSERT_TRUE(session.grow(later));
  EXPECT_EQ(session.optimize(std::array{Lit(77)}).cost, 3);
  EXPECT_EQ(session.optimize().cost, 2);
  EXPECT_LT(sizes->most, 30);
}

TEST(Session, RefusesAVariableThatTheModelLacks) {
  const Model model = parse("p cnf 2 1\n1 2 0\n");
  Session session(model, {}, SolverSpec());
  EXPECT_THROW(session.solve({}, {{Lit(-3)}}), InputError);
  EXPECT_THROW(session.solve(std::array{Lit(3)}), InputError);
  EXPECT_EQ(session.solve().answer, Answer::sat);
}

}  // namespace
}  // namespace amk::small
