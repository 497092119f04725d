#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/workloads/workload.hpp>

#include <fmt/format.h>

namespace amk {

int test_command(Command& command) {
  constexpr int max_n = 10'000'000;
  std::string encoding;
  int n = 0;
  int k = 0;
  SolverSpec solver;
  Limits limits{.seconds = 60};
  command.text("E", encoding, "0 (Naive), 1 (Seq) or an encoding's name").required();
  command.integer("N N", n, 2, max_n, "How many literals").required();
  command.integer("K N", k, 1, max_n, "How many of them are true").required();
  command.value("--solver NAME", solver, solver_named, "cadical, z3 or a DIMACS program");
  add_limit_options(command, limits);
  command.parse();

  if (k >= n) throw InputError("K must lie between 0 and N, and be neither");
  Policy policy;
  policy.set("encoding", encoding == "0" ? "Naive" : encoding == "1" ? "Seq" : encoding);
  warm_up_solvers();
  const auto job = [&](const Context& context, const Send&) {
    const Model model = exactly_model(std::array{n, k});
    const Answer answer = solve(model, policy, solver, context).answer;
    if (answer == Answer::unsat) throw WrongAnswer("the answer was unsat, against the known one");
    return label_of(answer);
  };
  const Record result = run_job(job, limits);
  if (result.label == Label::sat) {
    fmt::print("PASSED in {:.6f}s\n", result.seconds(Phase::solve));
    return exit_ok;
  }
  if (result.label == Label::timeout && result.note.view().empty()) {
    throw LimitError(fmt::format("no answer within {} s; see --timeout", *limits.seconds));
  }
  const std::string cause = fmt::format("{}{}{}", to_string(result.label),
                                        result.note.view().empty() ? "" : ": ", result.note.view());
  if (!is_fault(result.label)) throw LimitError(cause);
  fmt::print("FAILED\n");
  fmt::print(stderr, "{}\n", cause);
  return exit_check_failed;
}

}  // namespace amk
