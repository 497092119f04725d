#include <amk/cli/answers.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/solving_arguments.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct ExplainArguments : SolvingArguments {
  std::optional<std::string> bound;
  bool drop = false;
};

std::string heading(const ExplainArguments& args, const Model& model, const Explanation& found) {
  const std::string cost = args.bound  ? " at a cost of " + *args.bound + " or better"
                           : model.top ? " below the top cost"
                                       : "";
  const std::size_t count = found.rows->size();
  if (count == 0) return fmt::format("Even without any hard row there is no solution{}.", cost);
  const std::string rows = count == 1 ? "this row" : fmt::format("these {} rows", count);
  if (args.drop) {
    return fmt::format("Without {} there is a solution{}. {}", rows, cost,
                       found.is_minimal ? "No fewer will do." : "Fewer may do.");
  }
  return fmt::format("No solution{} keeps {}. The conflict {} minimal.", cost, rows,
                     found.is_minimal ? "is" : "may not be");
}

void print_explanation(const ExplainArguments& args, const Model& model, const Explanation& found) {
  if (found.solution) {
    fmt::print("c The model has a solution, so there is nothing to explain.\ns SATISFIABLE\n");
    return print_values(model, *found.solution);
  }
  if (!found.rows) return fmt::print("s UNKNOWN\n");
  fmt::print("s UNSATISFIABLE\nc {}\n", heading(args, model, found));
  for (const RowInWords& row : in_words(model, *found.rows)) fmt::print("{}\n", row_line(row));
}

}  // namespace

int explain_command(Command& command) {
  ExplainArguments args;
  args.declare_json(command, args.declare(command));
  add_bound_option(command, args.bound);
  command.flag("--drop", args.drop, "Name the fewest rows to drop, in place of a conflict");
  command.parse(
      "Exit codes: 20 rows are named, 10 there is a solution, 0 out of time;\n1 a solver's fault, "
      "2 bad input, 3 past a limit.");

  const Model model =
      args.read_within_limits([&] { return load_decision_model(args.path, args.bound); });
  const ModelJob job = args.job_for(model);
  Explanation found;
  const std::optional<Record> record = unless_interrupted(
      [&] { return run_explain(job, args.drop ? Explain::drop : Explain::conflict, found); });
  if (record && args.verbose) print_statistics(*record, job);
  const int failure =
      record && !is_finished(record->label) ? tell_why_unfinished(*record) : exit_ok;
  if (args.json) {
    Json answer{
        {"status", found.solution ? "sat" : (found.rows ? "unsat" : "unknown")},
        {"constraints", rows_json(model, in_words(model, found.rows.value_or(RowNumbers())))},
        {"minimal", found.is_minimal}};
    if (found.solution) answer["values"] = values_json(model, *found.solution);
    fmt::print("{}\n", to_text(answer));
  } else {
    print_explanation(args, model, found);
  }
  if (failure == exit_check_failed) return failure;
  return found.solution ? exit_sat : found.rows ? exit_unsat : failure;
}

}  // namespace amk
