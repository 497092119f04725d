#include <amk/cnf/errors.hpp>
#include <amk/problems/model.hpp>
#include <amk/problems/random.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <cadical.hpp>
#include <gtest/gtest.h>

#include <cstdlib>
#include <sstream>

namespace amk {
namespace {

/// One pigeon more than holes: unsatisfiable, and hard for any of these solvers.
Model pigeonhole(int holes) {
  Model model;
  model.variables = holes * (holes + 1);
  const auto sits = [&](int pigeon, int hole) { return Var(pigeon * holes + hole + 1); };
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    std::vector<Lit> somewhere;
    for (int hole = 0; hole < holes; ++hole) {
      somewhere.emplace_back(sits(pigeon, hole));
      for (int other = 0; other < pigeon; ++other) {
        model.clauses.add(~sits(pigeon, hole), ~sits(other, hole));
      }
    }
    model.clauses.add(somewhere);
  }
  return model;
}

bool satisfiable_by_brute_force(const Model& model) {
  for (int bits = 0; bits < 1 << model.variables; ++bits) {
    Assignment values(model.variables);
    for (int var = 1; var <= model.variables; ++var) {
      if ((bits >> (var - 1) & 1) != 0) values.make_true(Var(var));
    }
    if (!find_violation(model, values)) return true;
  }
  return false;
}

class AnySolver : public testing::TestWithParam<std::string> {
 protected:
  static std::unique_ptr<Solver> loaded(const Model& model) {
    auto solver = SolverSpec(GetParam()).make();
    solver->load(model.clauses, model.variables);
    return solver;
  }
};

TEST_P(AnySolver, AgreesWithBruteForce) {
  Random random(1);
  const auto any = [&] {
    return Lit(static_cast<int>(random.below(6) + 1) * (random.below(2) ? 1 : -1));
  };
  int satisfiable = 0;
  for (int round = 0; round < 20; ++round) {
    Model model;
    model.variables = 7;  // one is in no clause, and still needs a value
    for (int clause = 0; clause < 14; ++clause) model.clauses.add(any(), any());
    const auto solver = loaded(model);
    const Answer answer = solver->solve({});
    ASSERT_EQ(answer, satisfiable_by_brute_force(model) ? Answer::sat : Answer::unsat);
    if (answer != Answer::sat) continue;
    ++satisfiable;
    EXPECT_EQ(find_violation(model, solver->model()), std::nullopt);
  }
  EXPECT_GT(satisfiable, 0);
  EXPECT_LT(satisfiable, 20);
}

TEST_P(AnySolver, TakesNoClausesThenAnEmptyOne) {
  Model model;
  const auto solver = loaded(model);
  EXPECT_EQ(solver->solve({}), Answer::sat);
  model.clauses.add();
  solver->load(model.clauses, 0);
  EXPECT_EQ(solver->solve({}), Answer::unsat);
}

TEST_P(AnySolver, KeepsAssumptionsForOneCallAndNamesThoseAtFault) {
  Model model;
  model.variables = 4;
  model.clauses.add(~Var(1), Var(2));
  model.clauses.add(~Var(2), Var(3));
  const auto solver = loaded(model);
  const std::vector assumed{Lit(4), Lit(1), Lit(-3)};
  ASSERT_EQ(solver->solve(assumed), Answer::unsat);
  std::vector<Lit> core = solver->core(assumed);
  if (!SolverSpec(GetParam()).is_incremental()) std::erase(core, Lit(4));
  EXPECT_EQ(core, (std::vector{Lit(1), Lit(-3)}));
  EXPECT_EQ(solver->solve({}), Answer::sat);
  ASSERT_EQ(solver->solve(std::array{Lit(1)}), Answer::sat);
  EXPECT_TRUE(solver->model()[Lit(3)]);
}

TEST_P(AnySolver, StopsAtATimeLimit) {
  const auto solver = loaded(pigeonhole(14));
  solver->set_limits({.seconds = 0.02});
  EXPECT_EQ(solver->solve({}), Answer::unknown);
}

TEST_P(AnySolver, StopsAtAConflictBudget) {
  const auto solver = loaded(pigeonhole(14));
  solver->set_limits({.conflicts = 100});
  EXPECT_EQ(solver->solve({}), Answer::unknown);
}

TEST_P(AnySolver, EffortAddsUpOverCalls) {
  // The guard makes the first call hard and the second trivial.
  const Model pigeons = pigeonhole(5);
  const Lit guard(pigeons.variables + 1);
  Model model;
  model.variables = guard.dimacs();
  pigeons.clauses.for_each_clause([&](auto clause) {
    std::vector<Lit> guarded{~guard};
    for (const int word : clause) guarded.emplace_back(word);
    model.clauses.add(guarded);
  });
  const auto solver = loaded(model);
  ASSERT_EQ(solver->solve(std::array{guard}), Answer::unsat);
  const std::uint64_t first = solver->effort().conflicts.value_or(0);
  ASSERT_EQ(solver->solve(std::array{~guard}), Answer::sat);
  EXPECT_GT(first, 0U);
  EXPECT_GE(solver->effort().conflicts, first);
}

std::vector<std::string> all_solvers() {
  std::vector<std::string> names{"minisat", "cryptominisat5"};
  for (const SolverLibrary& library : solver_libraries()) names.emplace_back(library.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, AnySolver, testing::ValuesIn(all_solvers()),
                         [](const auto& named) { return named.param; });

TEST(LinkedSolvers, StopAtAConflictBudgetAndTellTheirEffort) {
  const Model model = pigeonhole(10);
  for (const SolverLibrary& library : solver_libraries()) {
    const auto solver = library.make({});
    solver->load(model.clauses, model.variables);
    solver->set_limits({.conflicts = 500});
    EXPECT_EQ(solver->solve({}), Answer::unknown) << library.name;
    EXPECT_NEAR(static_cast<double>(solver->effort().conflicts.value_or(0)), 500, 100)
        << library.name;
  }
}

TEST(ProgramSolver, IsToldItsBudgetWhereTheCommandHasAPlaceForIt) {
  const Model model = pigeonhole(12);
  const auto solver = SolverSpec("cryptominisat5+--maxconfl={conflicts}").make();
  solver->load(model.clauses, model.variables);
  solver->set_limits({.conflicts = 500});
  EXPECT_EQ(solver->solve({}), Answer::unknown);
  EXPECT_NEAR(static_cast<double>(solver->effort().conflicts.value_or(0)), 500, 100);
}

TEST(Z3, EliminatesVariablesInASingleFormula) {
  // A definition that nothing uses. Once it is eliminated, nothing is left to decide.
  const auto decisions = [](const std::string& options, Formulas formulas) {
    const auto solver = SolverSpec("z3+enable_pre_simplify=true" + options).make(formulas);
    ClauseStore clauses;
    for (int var = 1; var <= 100; ++var) clauses.add(Var(var), Var(var + 1), ~Var(var + 2));
    solver->load(clauses, 102);
    EXPECT_EQ(solver->solve({}), Answer::sat);
    return solver->effort().decisions.value();
  };
  EXPECT_LT(decisions("", Formulas::one), 10U);
  EXPECT_GT(decisions("+sat.elim_vars=false", Formulas::one), 30U);
  EXPECT_GT(decisions("", Formulas::many), 30U);
}

TEST(Z3, RefusesMoreOnceItMayHaveEliminatedVariables) {
  const Model model = pigeonhole(2);
  const auto solver = SolverSpec("z3+sat.override_incremental=true").make();
  solver->load(model.clauses, model.variables);
  EXPECT_THROW(solver->solve(std::array{Lit(1)}), InputError);
  solver->solve({});
  EXPECT_THROW(solver->load(model.clauses, model.variables), InputError);
}

TEST(SolverSpec, RefusesOptionsThatWouldBeIgnoredOrClamped) {
  for (const char* text :
       {"cadical+nonsense=1", "cadical+phase=7", "cadical+elim=x", "cadical+elim", "z3+nonsense=1",
        "z3+timeout=1", "z3+random_seed=true", "no-such-solver", ""}) {
    EXPECT_THROW(SolverSpec{text}, InputError) << text;
  }
}

TEST(SolverSpec, SpellsOneSettingOneWay) {
  EXPECT_EQ(SolverSpec("CaDiCaL+phase=0+elim=0").label(), "cadical+elim=0+phase=0");
}

/// Each switch of the linked version, set against its default.
std::vector<std::string> cadical_switches() {
  testing::internal::CaptureStdout();
  CaDiCaL::Solver::usage();
  std::istringstream lines(testing::internal::GetCapturedStdout());
  std::vector<std::string> options;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t end = line.find("=bool");
    if (end == std::string::npos) continue;
    const std::size_t start = line.find("--") + 2;
    options.push_back(line.substr(start, end - start) + (line.ends_with("[true]") ? "=0" : "=1"));
  }
  return options;
}

/// Seats one more pigeon at a time, each with new variables, until the holes are full.
void expect_incremental_answers(Solver& solver) {
  constexpr int holes = 6;
  const auto sits = [](int pigeon, int hole) { return Var(pigeon * (holes + 1) + hole + 2); };
  Model all;
  std::vector<Lit> present;
  for (int pigeon = 0; pigeon <= holes + 1; ++pigeon) {
    ClauseStore clauses;
    std::vector<Lit> somewhere{~present.emplace_back(sits(pigeon, -1))};
    for (int hole = 0; hole < holes; ++hole) {
      somewhere.emplace_back(sits(pigeon, hole));
      for (int other = 0; other < pigeon; ++other) {
        clauses.add(~sits(pigeon, hole), ~sits(other, hole));
      }
    }
    clauses.add(somewhere);
    all.clauses.add_clauses(clauses.words());
    all.variables = sits(pigeon, holes - 1).number();
    solver.load(clauses, all.variables);
    ASSERT_EQ(solver.solve(present), pigeon < holes ? Answer::sat : Answer::unsat);
    if (pigeon >= holes) {
      EXPECT_GT(std::ssize(solver.core(present)), holes);
      ASSERT_EQ(solver.solve(std::span(present).last(holes)), Answer::sat);
    }
    EXPECT_EQ(find_violation(all, solver.model()), std::nullopt);
    EXPECT_TRUE(solver.model()[present.back()]);
  }
}

TEST(Cadical, StaysIncrementalUnderEverySwitch) {
  const std::vector<std::string> options = cadical_switches();
  ASSERT_GT(options.size(), 50U);
  for (const std::string& option : options) {
    SCOPED_TRACE(option);
    if (option == "checkfrozen=1") {
      EXPECT_THROW(expect_incremental_answers(*SolverSpec("cadical+" + option).make()), InputError);
    } else if (!option.starts_with("quiet")) {
      expect_incremental_answers(*SolverSpec("cadical+" + option).make());
    }
  }
}

TEST(Cadical, FollowsItsOptionsAndNotTheEnvironment) {
  const auto free_value = [](const char* text) {
    const auto solver = SolverSpec(text).make();
    ClauseStore clauses;
    clauses.add(Var(1), Var(2), ~Var(3));
    solver->load(clauses, 3);
    solver->solve({});
    return solver->model()[Var(1)];
  };
  setenv("CADICAL_PHASE", "0", 1);
  EXPECT_TRUE(free_value("cadical+lucky=0"));
  EXPECT_FALSE(free_value("cadical+lucky=0+phase=0"));
}

}  // namespace
}  // namespace amk
