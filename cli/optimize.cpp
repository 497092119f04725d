#include <amk/cli/commands.hpp>
#include <amk/cli/question.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct OptimizeArguments : QuestionArguments {
  bool all_soft = false;
};

int optimize_model(OptimizeArguments& args) {
  const auto read = [&] { return load_with_objective(args.path, args.all_soft); };
  Model model = args.read_model(read);
  if (!model.objective) {
    fmt::print(stderr, "notice: the model has no objective, so any solution will do{}\n",
               model.names.empty() ? "; --all-soft makes each clause cost 1 to break" : "");
  }
  return answer_question(args, std::move(model));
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
