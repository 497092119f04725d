#include <amk/cli/commands.hpp>
#include <amk/cli/question.hpp>

namespace amk {

void add_solve_command(Command& amk) {
  const auto args = std::make_shared<QuestionArguments>();
  Command command = amk.subcommand("solve", "Solve a model, and check the solution against it");
  args->declare(command, false);
  add_bound_option(command, args->bound);
  command.footer(
      "Exit codes: 10 satisfiable, 20 unsatisfiable, 0 out of time;\n1 a solver's fault, 2 bad "
      "input, 3 past a limit.");
  command.action([args] {
    const auto read = [&] {
      return load_decision_model(args->path, args->bound, args->proof_path.has_value());
    };
    return answer_question(*args, args->read_model(read));
  });
}

}  // namespace amk
