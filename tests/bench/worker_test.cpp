#include <amk/bench/cases/schedule.hpp>
#include <amk/bench/measure/measure.hpp>
#include <amk/cnf/errors.hpp>
#include <amk/engine/jobs/job.hpp>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>

namespace amk {
namespace {

const Limits generous{.seconds = 60};

TEST(Worker, AnAbortIsACrashThatKeepsWhatWasKnown) {
  const Record result = measure(
      [](const Context& context) {
        context.count("clauses", 7);
        std::abort();
        return Label::ok;
      },
      generous, 1);
  EXPECT_EQ(result.label, Label::crash);
  EXPECT_NE(result.note.view().find("Abort"), std::string_view::npos);
  EXPECT_EQ(result.get("clauses"), 7);
}

TEST(Worker, AHangIsATimeoutAtTheLimit) {
  const Job hang = [](const Context& context) {
    context.during(Phase::load, pause);
    return Label::ok;
  };
  const Record result = measure(hang, {.seconds = 0.02}, 1);
  EXPECT_EQ(result.label, Label::timeout);
  EXPECT_DOUBLE_EQ(result.seconds(Phase::load), 0.02);
}

TEST(Worker, AnAnswerAfterTheLimitIsATimeoutButAWrongOneStaysWrong) {
  const auto late = [](Label label) {
    const Job job = [label](const Context& context) {
      context.during(Phase::solve, [] { return usleep(2); });
      return label;
    };
    return measure(job, {.seconds = 1e-6}, 1).label;
  };
  EXPECT_EQ(late(Label::sat), Label::timeout);
  EXPECT_EQ(late(Label::wrong), Label::wrong);
}

TEST(Worker, AFaultInARepeatedRunIsNotLost) {
  const Job fails_second_time = [runs = 0](const Context&) mutable {
    return ++runs == 2 ? Label::wrong : Label::sat;
  };
  EXPECT_EQ(measure(fails_second_time, generous, 1).label, Label::wrong);
}

TEST(Worker, ARunThatPaidForFreshMemoryIsRepeatedHoweverLong) {
  const Job job = [](const Context& context) {
    context.during(Phase::load, [&] {
      const std::vector<char> fresh(20'000'000, 1);
      const std::string copy(fresh.begin(), fresh.end());
      context.count("last", copy.back());
      usleep(20'000);
    });
    return Label::ok;
  };
  EXPECT_TRUE(measure(job, generous, 1).get("runs"));
}

TEST(Worker, TheOppositeOfTheKnownAnswerIsWrong) {
  const auto held_against = [](Label label, Answer known) {
    const Case subject{"", "", {}, {}, known, [=](const Context&) { return label; }};
    return measure_case(subject, generous, 1).label;
  };
  EXPECT_EQ(held_against(Label::sat, Answer::unsat), Label::wrong);
  EXPECT_EQ(held_against(Label::unsat, Answer::sat), Label::wrong);
  EXPECT_EQ(held_against(Label::unsat, Answer::unsat), Label::unsat);
  EXPECT_EQ(held_against(Label::timeout, Answer::sat), Label::timeout);
}

TEST(Worker, ACommandGetsItsJobsOutputAndRefusals) {
  const auto verbose = [](const Context&, const Send& send) {
    send(std::string(1'000'000, 'x'));
    send("");
    std::abort();
    return Label::ok;
  };
  std::vector<std::string> received;
  run_job(verbose, generous, [&](std::string_view text) { received.emplace_back(text); });
  EXPECT_EQ(received, (std::vector{std::string(1'000'000, 'x'), std::string()}));
  EXPECT_THROW(run_job([](auto&, auto&) -> Label { throw InputError("bad"); }, generous),
               InputError);
  EXPECT_EQ(run_job([](auto&, auto&) -> Label { throw LimitError("big"); }, generous).label,
            Label::too_large);
}

TEST(Worker, AnAnswerWhoseMessageWasLostIsACrash) {
  const auto muted = [](const Context&, const Send& send) {
    for (int file = 3; file < 100; ++file) {
      fcntl(file, F_DUPFD, 100);  // keeps the pipe open
      dup2(STDIN_FILENO, file);
    }
    send("the solution");
    return Label::sat;
  };
  EXPECT_EQ(run_job(muted, generous, [](std::string_view) {}).label, Label::crash);
}

}  // namespace
}  // namespace amk
