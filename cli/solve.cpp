#include <amk/cli/answer_text.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/limited_reading.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct SolveArguments : SolvingArguments {
  std::optional<std::string> bound;
};

int solve_model(SolveArguments& args) {
  const Model model =
      read_within(args.limits, [&] { return load_decision_model(args.path, args.bound); });
  const ModelJob job = args.job_for(model);
  Assignment values;
  Record record;
  try {
    record = run_solve(job, values);
  } catch (const Interrupted&) {
    fmt::print("s UNKNOWN\n");
    return exit_ok;
  }
  if (args.verbose) print_statistics(record, job);
  if (record.label == Label::sat) {
    fmt::print("s SATISFIABLE\n");
    print_values(model, values);
    return exit_sat;
  }
  fmt::print("s {}\n", record.label == Label::unsat ? "UNSATISFIABLE" : "UNKNOWN");
  return record.label == Label::unsat ? exit_unsat : tell_why_unfinished(record);
}

}  // namespace

void add_solve_command(Command& amk) {
  const auto args = std::make_shared<SolveArguments>();
  Command command = amk.subcommand("solve", "Solve a model, and check the solution against it");
  args->declare(command);
  add_bound_option(command, args->bound);
  command.footer(
      "Exit codes: 10 satisfiable, 20 unsatisfiable, 0 out of time;\n1 a solver's fault, 2 bad "
      "input, 3 past a limit.");
  command.action([args] { return solve_model(*args); });
}

}  // namespace amk
