#include <amk/cli/answer_text.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/limited_reading.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>
#include <amk/support/progress.hpp>

#include <fmt/format.h>
#include <unistd.h>

namespace amk {
namespace {

struct OptimizeArguments : SolvingArguments {
  bool all_soft = false;
};

/// The pseudo-Boolean competition wants neither a cost nor an optimum of such a file.
bool is_opb_without_objective(const Model& model) {
  return !model.objective && !model.names.empty();
}

/// None if the user stopped it.
std::optional<Record> follow(const ModelJob& job, Optimum& state) {
  StatusLine status;
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const auto text = [&](Weight cost) { return decimal_text(cost, job.model.decimals); };
  const auto show = [&](const Optimum& now, bool has_new_solution) {
    if (has_new_solution && !is_opb_without_objective(job.model)) {
      status.clear();
      fmt::print("o {}\n", text(*now.cost));
      flush_output();
    }
    if (!on_terminal) return;
    status.show_at_once(fmt::format("best cost {}, proved bound {}",
                                    now.cost ? text(*now.cost) : "none", text(now.bound)));
  };
  try {
    return run_optimize(job, state, show);
  } catch (const Interrupted&) {
    return std::nullopt;
  }
}

void print_solution(const Model& model, const Assignment& values) {
  if (!model.values_as_bits) return print_values(model, values);
  std::string bits;
  for (int number = 1; number <= model.variables; ++number) bits += values[Var(number)] ? '1' : '0';
  fmt::print("v {}\n", bits);
}

int optimize_model(OptimizeArguments& args) {
  const Model model =
      read_within(args.limits, [&] { return load_with_objective(args.path, args.all_soft); });
  if (!model.objective) {
    fmt::print(stderr, "notice: the model has no objective, so any solution will do{}\n",
               model.names.empty() ? "; --all-soft makes each clause cost 1 to break" : "");
  }
  const ModelJob job = args.job_for(model);
  Optimum state;
  const std::optional<Record> record = follow(job, state);
  if (record && args.verbose) print_statistics(*record, job);

  if (state.status == Optimum::Status::unsatisfiable) {
    fmt::print("s UNSATISFIABLE\n");
    return exit_unsat;
  }
  if (state.status == Optimum::Status::optimal) {
    const bool is_decision = is_opb_without_objective(model);
    fmt::print("s {}\n", is_decision ? "SATISFIABLE" : "OPTIMUM FOUND");
    print_solution(model, state.values);
    return is_decision ? exit_sat : exit_optimum;
  }
  const int code = record ? tell_why_unfinished(*record) : exit_ok;
  // After a fault, the solution that passed its check is all that can be trusted.
  if (code != exit_check_failed) {
    const bool maximize = model.objective && model.objective->maximize;
    fmt::print("c {} bound {}\n", maximize ? "upper" : "lower",
               decimal_text(state.bound, model.decimals));
  }
  fmt::print("s {}\n", state.cost ? "SATISFIABLE" : "UNKNOWN");
  if (!state.cost) return code;
  print_solution(model, state.values);
  return code == exit_ok || record->label == Label::memout ? exit_sat : code;
}

}  // namespace

void add_optimize_command(Command& amk) {
  const auto args = std::make_shared<OptimizeArguments>();
  Command command =
      amk.subcommand("optimize", "Find a model's best solution, and prove it the best");
  args->declare(command, true);
  command.flag("--all-soft", args->all_soft, "Each clause of a plain CNF costs 1 to break");
  command.footer(
      "Exit codes: 30 optimum, 10 a solution not proved best, 20 unsatisfiable, 0 unknown;\n1 a "
      "solver's fault, 2 bad input, 3 past a limit.");
  command.action([args] { return optimize_model(*args); });
}

}  // namespace amk
