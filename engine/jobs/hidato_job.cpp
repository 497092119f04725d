#include <amk/engine/hidato/solve.hpp>
#include <amk/engine/jobs/hidato_job.hpp>
#include <amk/engine/jobs/job.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace amk::hidato {

JobResult run_solve(const Grid& puzzle, const Policy& policy, const Limits& limits,
                    std::size_t wanted) {
  const auto job = [&](const Context& context, const Send& send) {
    const auto start = Clock::now();
    const Outcome outcome = solve(puzzle, policy, context, wanted);
    context.count("seconds", seconds_since(start));
    context.count("solutions", outcome.solutions.size());
    send(outcome.solutions.empty() ? outcome.refutation
                                   : fmt::to_string(fmt::join(outcome.solutions[0].squares, " ")));
    return label_of(outcome.answer);
  };
  std::string message;
  JobResult result{run_job(job, limits, [&](std::string_view text) { message = text; }), puzzle,
                   ""};
  if (result.record.label == Label::unsat) result.refutation = message;
  if (result.record.label != Label::sat) return result;
  std::istringstream numbers(message);
  for (int& square : result.solution.squares) numbers >> square;
  if (const auto rule = broken_rule(puzzle, result.solution)) throw WrongAnswer("wrong: " + *rule);
  return result;
}

}  // namespace amk::hidato
