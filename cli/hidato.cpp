#include <amk/cli/commands.hpp>
#include <amk/cli/hidato.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/cnf/names.hpp>

namespace amk {
namespace hidato {

void PuzzleArguments::declare_encoding(Command& command) {
  const auto named = [](const std::string& name) { return &find_encoding(name); };
  command.value("-e,--encoding", "NAME", encoding, named, "One of " + list_names(encodings()))
      .shown_default(std::string(encoding->name));
  command.value("--amo", "NAME", at_most_one, encoding_named,
                "The at-most-one encoding inside a SAT encoding; see amk list");
  command.flag("--no-prune", unpruned, "Leave all reasoning to the solver");
  command.texts("--blank", marks.blank, "A mark that means a blank cell, such as . or 0")
      .value_name("MARK");
  command.texts("--blocked", marks.blocked, "A mark that means a blocked cell").value_name("MARK");
}

void PuzzleArguments::declare_solving(Command& command) {
  declare_encoding(command);
  command.flag("--no-guide", unguided, "Try no restricted formula before the full one");
  command.value("-s,--solver", "NAME", solver, solver_named,
                "cadical, z3 or a DIMACS program (default: cadical, or z3 for an SMT encoding)");
  command.seconds("--timeout", limits.seconds, "The time for each puzzle (default: no limit)");
  command.bytes("--memory", limits.memory_bytes,
                "The memory for each puzzle, such as 2G (default: no limit)");
}

Policy PuzzleArguments::policy() const {
  Policy chosen(*encoding);
  if (solver) chosen.solver = *solver;
  chosen.at_most_one = at_most_one;
  if (unpruned) chosen.prune = false;
  if (unguided) chosen.guide = false;
  if (const auto misfit = chosen.misfit()) throw InputError(*misfit);
  return chosen;
}

}  // namespace hidato

void add_hidato_command(Command& amk) {
  Command command = amk.subcommand("hidato", "Solve, count, encode and generate Hidato puzzles");
  for (const auto add : {hidato::add_solve_command, hidato::add_count_command,
                         hidato::add_encode_command, hidato::add_generate_command}) {
    add(command);
  }
}

}  // namespace amk
