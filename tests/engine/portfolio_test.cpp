#include <amk/engine/exchange.hpp>
#include <amk/engine/jobs/portfolio.hpp>
#include <amk/problems/workloads/seeded_integers.hpp>

#include "tests/engine/small_models.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

namespace amk::small {
namespace {

Sample sample_for(std::uint64_t seed) {
  return {seed, static_cast<Format>(seed % 3), heaviest_weights.at(seed % 5)};
}

/// Plays the parent and the other workers, in one process, so that each run is the same. It puts in
/// a solution, a bound and units that brute force has found, and checks the units that come out.
class Others {
 public:
  explicit Others(std::uint64_t seed)
      : seed_(seed), sample_(sample_for(seed)), model_(parse(sample_.text)) {
    for (unsigned bits = 0; bits < 1U << sample_.variables; ++bits) {
      if (const auto cost = sample_.cost(bits)) solutions_.emplace_back(sign() * *cost, bits);
    }
    std::ranges::sort(solutions_);
  }

  /// Returns how many units the worker told.
  std::size_t run() {
    SCOPED_TRACE(sample_.text);
    std::optional<Weight> own;
    std::size_t told = 0;
    exchange_.tell_units = [&](std::span<const Lit> units) {
      told += units.size();
      for (const Lit unit : units) EXPECT_TRUE(holds_below(unit, own));
    };
    if (!solutions_.empty()) put_in();
    const Question question{true};
    const ModelJob job =
        varied({model_, {}, SolverSpec()}, question, static_cast<int>(seed_ / 4 % 6));
    const Context context{.tuning = tiny_tuning(seed_), .exchange = &exchange_};
    const Optimum found =
        optimize(model_, job.policy, job.solver, context, [&](const Optimum& now, bool) {
          if (now.cost) own = sign() * *now.cost;
        });
    EXPECT_EQ(found.cost, sample_.optimum());
    EXPECT_EQ(found.answer(), found.cost ? Answer::sat : Answer::unsat);
    return told;
  }

 private:
  Weight sign() const { return sample_.maximize ? -1 : 1; }

  bool holds_below(Lit unit, std::optional<Weight> cost) const {
    return std::ranges::all_of(solutions_, [&](const auto& one) {
      return (cost && one.first >= *cost) || values_of(one.second, sample_.variables)[unit];
    });
  }

  void put_in() {
    const auto [cost, bits] = solutions_[std::min<std::size_t>(seed_ % 7, solutions_.size() - 1)];
    exchange_.put_solution(values_of(bits, sample_.variables), sign() * cost);
    if (seed_ % 4 == 0) exchange_.put_bound(sign() * solutions_.front().first);
    for (const Lit variable : first_variables(sample_.variables)) {
      if (holds_below(variable, cost)) exchange_.put_unit(variable);
      if (holds_below(~variable, cost)) exchange_.put_unit(~variable);
    }
  }

  std::uint64_t seed_;
  Sample sample_;
  Model model_;
  Exchange exchange_{model_};
  /// With their costs, which are to be low. The best come first.
  std::vector<std::pair<Weight, unsigned>> solutions_;
};

TEST(Sharing, TakesAndTellsOnlyWhatBruteForceAllows) {
  std::size_t told = 0;
  for (std::uint64_t seed = 0; seed < 1000 && !HasFailure(); ++seed) told += Others(seed).run();
  EXPECT_GT(told, 100U);
}

TEST(Sharing, TakesNoUnitsFromAFalseSolution) {
  const Model model = parse("min: 1 x1 2 x2 4 x3 ;\n1 x1 1 x2 1 x3 >= 2 ;\n");
  for (int worker = 1; worker < 4; ++worker) {
    Exchange exchange(model);
    exchange.tell_units = [](auto) {};
    exchange.put_solution(values_of(0b001, 3), 1);
    exchange.put_unit(Lit(-1));
    const ModelJob job = varied({model, {}, SolverSpec()}, {true}, worker);
    EXPECT_EQ(
        optimize(model, job.policy, job.solver, {.tuning = tiny_tuning(0), .exchange = &exchange})
            .cost,
        3);
  }
}

/// `before` runs in each worker, and may end it.
Record ask_all(const ModelJob& job, const Question& question, Optimum& state, std::uint64_t seed,
               const std::function<void(int, const Send&)>& before = nullptr) {
  const auto work = [&](int worker, Context context, const Send& send) {
    if (before) before(worker, send);
    context.tuning = tiny_tuning(seed);
    context.tuning.windows = {.least_values = 0, .least_width = 1, .work = seed % 3};
    return answer_in_worker(varied(job, question, worker), question, context, send);
  };
  return run_portfolio(job, question, work, state, nullptr);
}

TEST(Portfolio, AgreesWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 120 && !HasFailure(); ++seed) {
    const Sample sample = sample_for(seed);
    SCOPED_TRACE(sample.text);
    const Model model = parse(sample.text);
    const bool optimizes = seed % 4 != 0;
    Optimum state;
    const Record record = ask_all({.model = model,
                                   .policy = {},
                                   .solver = SolverSpec(),
                                   .threads = 2 + static_cast<int>(seed % 5)},
                                  {optimizes}, state, seed);
    EXPECT_EQ(record.label, sample.optimum() ? Label::sat : Label::unsat);
    EXPECT_EQ(record.get("crashed_workers"), 0);
    EXPECT_EQ(state.cost.has_value(), sample.optimum().has_value());
    if (!optimizes) continue;
    EXPECT_EQ(state.cost, sample.optimum());
    EXPECT_NE(state.answer(), Answer::unknown);
  }
}

TEST(Portfolio, AgreesWithBruteForceOnIntegers) {
  for (unsigned seed = 0; seed < 4 * seeded_row_kinds && !HasFailure(); ++seed) {
    Model model = widened(seeded_integer_model(seed), 17);
    model.optimize({{{1, Int{seed % 3}}}});
    std::optional<Value> best;
    for (const IntegerPoint& point : solutions_by_brute_force(seeded_integer_model(seed)))
      best = std::min(best.value_or(max_value), point[seed % 3]);
    Optimum state;
    const Record record = ask_all(
        {.model = model, .policy = {}, .solver = SolverSpec(), .threads = 3}, {true}, state, seed);
    EXPECT_EQ(record.label, best ? Label::sat : Label::unsat) << seed;
    EXPECT_EQ(state.cost, best) << seed;
  }
}

class TwoWorkers : public testing::Test {
 protected:
  Record ask(const std::function<void(int, const Send&)>& before, Limits limits = {}) {
    return ask_all({model, {}, SolverSpec(), limits, nullptr, 2}, {true}, state, 0, before);
  }

  const Model model = parse("min: 1 x1 2 x2 4 x3 ;\n1 x1 1 x2 1 x3 >= 2 ;\n");
  Optimum state;
};

TEST_F(TwoWorkers, GoOnWithoutOneThatIsKilled) {
  for (const int victim : {0, 1}) {
    const Record record = ask([&](int worker, const Send&) {
      if (worker == victim) raise(SIGKILL);
    });
    EXPECT_EQ(record.label, Label::sat);
    EXPECT_EQ(record.get("worker"), 2 - victim);
    EXPECT_EQ(state.cost, 3);
  }
}

TEST_F(TwoWorkers, KeepWhatTheDeadHaveFound) {
  const Record record = ask([&](int worker, const Send& send) {
    if (worker == 1) send(solution_message(values_of(0b101, 3)));
    raise(SIGKILL);
  });
  EXPECT_EQ(record.label, Label::crash);
  EXPECT_EQ(state.cost, 5);
}

TEST_F(TwoWorkers, ProveAnOptimumThatNeitherHasAlone) {
  const Record record = ask([&](int worker, const Send& send) {
    send(worker == 0 ? solution_message(values_of(0b011, 3))
                     : Message(Topic::standing).put(Optimum::Status::unknown).put(Weight{3}).bytes);
    pause();
  });
  EXPECT_EQ(record.label, Label::sat);
  EXPECT_EQ(state.status, Optimum::Status::optimal);
}

TEST_F(TwoWorkers, AreNotBelievedWhenWrong) {
  const auto sending = [](const std::string& first, const std::string& second) {
    return [=](int worker, const Send& send) {
      send(worker == 0 ? first : second);
      pause();
    };
  };
  const std::string solution = solution_message(values_of(0b101, 3));
  const std::string bound =
      Message(Topic::standing).put(Optimum::Status::unknown).put(Weight{6}).bytes;
  const std::string refutation = Message(Topic::core).put_all(std::vector<Lit>()).bytes;
  for (const std::string& wrong : {solution_message(values_of(0b001, 3)), bound, refutation})
    EXPECT_THROW(ask(sending(solution, wrong)), WrongAnswer);
}

TEST_F(TwoWorkers, ShareTheMemoryUntilNeitherFitsItsHalf) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer aborts where a full memory would throw";
#endif
  const auto allocate = [](int, const Send& send) {
    const std::string block(60 << 20, 'x');
    send(solution_message(values_of(block.back() == 'x' ? 0b111 : 0, 3)));
  };
  EXPECT_EQ(ask(allocate, {.memory_bytes = 100 << 20}).label, Label::sat);
  EXPECT_EQ(
      ask([&](int worker,
              const Send& send) { worker == 0 ? throw std::bad_alloc() : allocate(worker, send); },
          {.memory_bytes = 100 << 20})
          .label,
      Label::memout);
}

}  // namespace
}  // namespace amk::small
