#include <amk/cli/commands.hpp>
#include <amk/cli/hidato.hpp>
#include <amk/cnf/names.hpp>

namespace amk {
namespace hidato {

void PuzzleArguments::declare_encoding(Command& command) {
  command
      .option(
          "-e,--encoding", [this](const std::string& name) { encoding = &find_encoding(name); },
          "One of " + list_names(encodings()))
      .value_name("NAME")
      .shown_default(std::string(encoding->name));
  command
      .option(
          "--amo", [this](const std::string& name) { at_most_one = &amk::find_encoding(name); },
          "The at-most-one encoding inside a SAT encoding; see amk list")
      .value_name("NAME");
  command.flag("--no-prune", unpruned, "Leave all reasoning to the solver");
  command.texts("--blank", marks.blank, "A mark that means a blank cell, such as . or 0")
      .value_name("MARK");
  command.texts("--blocked", marks.blocked, "A mark that means a blocked cell").value_name("MARK");
}

void PuzzleArguments::declare_solving(Command& command) {
  declare_encoding(command);
  command.flag("--no-guide", unguided, "Try no restricted formula before the full one");
  command
      .option(
          "-s,--solver", [this](const std::string& name) { solver.emplace(name); },
          "cadical, z3 or a DIMACS program (default: cadical, or z3 for an SMT encoding)")
      .value_name("NAME");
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
