#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct TestArguments {
  std::string encoding;
  int n = 0;
  int k = 0;
  SolverSpec solver;
  Limits limits{.seconds = 60};
};

int run_test(const TestArguments& args) {
  if (args.k >= args.n) throw InputError("K must lie between 0 and N, and be neither");
  Policy policy;
  policy.set("encoding", args.encoding == "0"   ? "Naive"
                         : args.encoding == "1" ? "Seq"
                                                : args.encoding);
  warm_up_solvers();
  const auto job = [&](const Context& context, const Send&) {
    const Model model = exactly_model(std::array{args.n, args.k});
    const Answer answer = solve(model, policy, args.solver, context).answer;
    if (answer == Answer::unsat) throw WrongAnswer("the answer was unsat, against the known one");
    return label_of(answer);
  };
  const Record result = run_job(job, args.limits);
  if (result.label == Label::sat) {
    fmt::print("PASSED in {:.6f}s\n", result.seconds(Phase::solve));
    return exit_ok;
  }
  if (result.label == Label::timeout && result.note.view().empty()) {
    throw LimitError(fmt::format("no answer within {} s; see --timeout", *args.limits.seconds));
  }
  const std::string cause = fmt::format("{}{}{}", to_string(result.label),
                                        result.note.view().empty() ? "" : ": ", result.note.view());
  if (!is_fault(result.label)) throw LimitError(cause);
  fmt::print("FAILED\n");
  fmt::print(stderr, "{}\n", cause);
  return exit_check_failed;
}

}  // namespace

void add_test_command(Command& amk) {
  constexpr int max_n = 10'000'000;
  const auto args = std::make_shared<TestArguments>();
  Command command = amk.subcommand("test", "Solve exactly-K of N and count the model");
  command.text("E", args->encoding, "0 (Naive), 1 (Seq) or an encoding's name").required();
  command.integer("N", args->n, 2, max_n, "How many literals").required();
  command.integer("K", args->k, 1, max_n, "How many of them are true").required();
  command.value("--solver", "NAME", args->solver, solver_named, "cadical, z3 or a DIMACS program");
  command.seconds("--timeout", args->limits.seconds, "The time limit").shown_default("60");
  command.bytes("--memory", args->limits.memory_bytes,
                "The memory limit, such as 2G; none unless given");
  command.integer<std::uint64_t>("--max-literals", args->limits.max_literals, 1,
                                 std::numeric_limits<std::int64_t>::max(),
                                 "The largest formula to build");
  command.action([args] { return run_test(*args); });
}

}  // namespace amk
