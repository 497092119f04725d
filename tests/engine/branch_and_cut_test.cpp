#include <amk/engine/session.hpp>
#include <amk/search/local/flip_scores.hpp>
#include <amk/search/relaxation/branch_and_cut.hpp>
#include <amk/search/relaxation/cuts.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace amk::small {
namespace {

Sample sample_with_long_rows(std::uint64_t seed) {
  return {seed, seed % 3 == 0 ? Format::opb : Format::knapsacks, heaviest_weights.at(seed % 5)};
}

TEST(BranchAndCut, AloneFindsBruteForcesOptimumAndNeverPassesIt) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const Sample sample = sample_with_long_rows(seed);
    SCOPED_TRACE(std::to_string(seed) + "\n" + sample.text);
    const Model model = parse(sample.text);
    const Objective& objective = *model.objective;
    const std::optional<Weight> best = sample.optimum();
    const Context context{.tuning = seed % 4 == 0 ? Tuning() : tiny_tuning(seed / 15)};
    ObservedSolver idle(context, SolverSpec().make(), model.variables);
    Search search(idle, objective.terms, max_weight_sum, {[&](const Assignment& values) {
                    EXPECT_FALSE(find_violation(model, values));
                    return penalty_of(model, values);
                  }});
    BranchAndCut tree(normal_rows(model, nullptr).value(), model.variables, objective.terms,
                      context);
    for (Work work = 1; !search.is_closed(); ++work) {
      tree.run(search, work);
      ASSERT_TRUE(!best || tree.lower() <= objective.penalty(*best));
    }
    ASSERT_EQ(search.best() ? std::optional(objective.cost(search.upper())) : std::nullopt, best);
  }
}

TEST(BranchAndCut, OffersASearchThatCollectsEverySolutionBelowItsBound) {
  std::size_t with_several = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Sample sample = sample_with_long_rows(seed);
    SCOPED_TRACE(std::to_string(seed) + "\n" + sample.text);
    const Model model = parse(sample.text);
    const Objective& objective = *model.objective;
    std::multimap<Weight, unsigned> by_penalty;
    for (unsigned bits = 0; bits < 1U << sample.variables; ++bits) {
      if (const auto cost = sample.cost(bits)) by_penalty.emplace(objective.penalty(*cost), bits);
    }
    const Weight upper =
        by_penalty.size() > 20 ? std::next(by_penalty.begin(), 20)->first : max_weight_sum;
    by_penalty.erase(by_penalty.lower_bound(upper), by_penalty.end());
    std::set<unsigned> expected;
    for (const auto& [penalty, bits] : by_penalty) expected.insert(bits);

    const Context context{.tuning = seed % 4 == 0 ? Tuning() : tiny_tuning(seed / 15)};
    ObservedSolver idle(context, SolverSpec().make(), model.variables);
    std::set<unsigned> offered;
    Search search(idle, objective.terms, upper,
                  {.penalty = [&](const Assignment& values) { return penalty_of(model, values); },
                   .collect =
                       [&](Search&, const Assignment& values, Weight) {
                         offered.insert(bits_of(values, sample.variables));
                         return upper;
                       }});
    BranchAndCut tree(normal_rows(model, nullptr).value(), model.variables, objective.terms,
                      context);
    while (!search.is_closed()) tree.run(search, 100);
    ASSERT_EQ(offered, expected);
    with_several += expected.size() > 5 ? 1 : 0;
  }
  EXPECT_GT(with_several, 100);
}

bool is_kept(const NormalRow& row, const Assignment& values) {
  return holds(sum_at_least(row.degree, row.terms), values);
}

TEST(Cuts, CutOffTheRelaxationsSolutionAndNoSolutionOfTheRows) {
  std::size_t all_cuts = 0;
  const Tuning tuning;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Sample sample = sample_with_long_rows(seed);
    const Model model = parse(sample.text);
    const NormalRows rows = normal_rows(model, nullptr).value();
    Propagator values(rows, model.variables);
    if (values.is_refuted()) continue;
    Relaxation relaxation(reduced_rows(rows, values, nullptr), model.objective->terms, values,
                          tuning.branching);
    std::uint64_t effort = 0;
    for (int round = 0; round < 4 && !relaxation.variables().empty() &&
                        relaxation.solve(unlimited_work) == Simplex::Status::optimal;
         ++round) {
      const NormalRows cuts = find_cuts(relaxation, values, tuning.branching, nullptr, effort);
      for (const NormalRow& cut : cuts) EXPECT_GT(relaxation.shortfall(cut), 0);
      all_cuts += cuts.size();
      relaxation.add_cuts(cuts);
    }
    for (unsigned bits = 0; bits < 1U << sample.variables; ++bits) {
      if (!sample.cost(bits)) continue;
      const Assignment solution = values_of(bits, sample.variables);
      for (const NormalRow& row : relaxation.rows())
        ASSERT_TRUE(is_kept(row, solution)) << sample.text;
    }
  }
  EXPECT_GT(all_cuts, 300);
}

TEST(FlipScores, KeepEachGainEqualToThatFromScratch) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Model stated = parse(Sample(seed, static_cast<Format>(seed % 4), 1000).text);
    const FlatModel flat(stated, FlatModel::Use::optimize);
    const Model& model = flat.model();
    if (!model.objective || stated.top) continue;
    FlipScores kept(model, *model.objective);
    FlipScores fresh(model, *model.objective);
    for (std::uint32_t row = 0; row < kept.rows(); ++row) kept.add_urgency(row, 1 + row);
    Random random(seed);
    for (int step = 0; step < 30; ++step) {
      const Var variable(1 + static_cast<int>(random.below(std::size_t(stated.variables))));
      kept.flip(variable);
      fresh.flip(variable);
      ASSERT_EQ(kept.broken_hard().empty(), !find_violation(model, kept.values()));
      ASSERT_TRUE(kept.penalty() == penalty_of(model, kept.values()));
    }
    for (std::uint32_t row = 0; row < fresh.rows(); ++row) fresh.add_urgency(row, 1 + row);
    for (std::size_t variable = 1; variable <= std::size_t(stated.variables); ++variable)
      ASSERT_NEAR(kept.gain_of(variable), fresh.gain_of(variable), 1e-6);
  }
}

TEST(Trial, DecidesAsBruteForceDoes) {
  std::map<std::string, int> seen;
  const auto tally = [&](const std::string& text) {
    if (text.starts_with("trial:")) ++seen[text];
  };
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const Sample sample(seed, static_cast<Format>(seed % 4), heaviest_weights.at(seed % 5));
    const std::optional<Weight> best = sample.optimum();
    const auto missed_by = static_cast<Weight>(seed / 20 % 2);
    const Weight bound = best.value_or(0) + (sample.maximize ? missed_by : -missed_by);
    Context context{.comment = tally, .tuning = tiny_tuning(3 + 4 * (seed / 40))};
    context.tuning.per_conflict.loaded_digits = 1;
    ASSERT_EQ(solve(with_bound(parse(sample.text), bound), {}, SolverSpec(), context).answer,
              best && missed_by == 0 ? Answer::sat : Answer::unsat)
        << sample.text;
  }
  EXPECT_EQ(seen.size(), 3);
}

TEST(Trial, RefutesPigeonsByCounting) {
  constexpr int holes = 20;
  Model model;
  std::vector<std::vector<Lit>> by_hole(holes);
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    std::vector<Lit> seats;
    for (std::vector<Lit>& hole : by_hole)
      hole.push_back(seats.emplace_back(pigeon * holes + static_cast<int>(seats.size()) + 1));
    model.add_clause(seats);
  }
  for (const std::vector<Lit>& hole : by_hole) model.add(at_most(1, hole));
  EXPECT_EQ(solve(model, {}, SolverSpec()).answer, Answer::unsat);
}

TEST(Trial, SatisfiesALongRowWithNoFormula) {
  Model model;
  model.add(exactly(100, first_variables(20'000)));
  EXPECT_EQ(solve(model, {}, SolverSpec(), {.max_literals = 10}).answer, Answer::sat);
}

}  // namespace
}  // namespace amk::small
