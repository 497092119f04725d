#include <amk/cli/hidato.hpp>
#include <amk/cnf/dimacs_writer.hpp>
#include <amk/encoders/hidato/pruning.hpp>

#include <fmt/format.h>

namespace amk::hidato {
namespace {

void write_formula(const Board& board, const Policy& policy, const Limits& limits) {
  Domains domains = Domains::unpruned(board);
  if (policy.prune) prune(domains);
  const BuildOptions options{policy.at_most_one, limits.max_literals};
  if (policy.encoding->smt) {
    fmt::print("{}", to_smt_lib(*policy.encoding, domains, options));
    return;
  }
  const SatFormula formula = policy.encoding->sat(domains, options);
  for (int input = 1; input <= formula.inputs; ++input) {
    fmt::print("c {} {}\n", input, formula.describe(Var(input)));
  }
  write_dimacs(stdout, formula.clauses, formula.variables);
}

}  // namespace

void add_encode_command(Command& hidato) {
  struct Arguments : PuzzleArguments {
    std::string file;
  };
  const auto args = std::make_shared<Arguments>();
  Command command = hidato.subcommand("encode", "Print a puzzle's formula as DIMACS or SMT-LIB");
  command.text("puzzle", args->file, "A puzzle file; - is standard input")
      .value_name("FILE")
      .required();
  args->declare_encoding(command);
  command.footer("A guided encoding prints its full formula, which has every solution.");
  command.action([args] {
    write_formula(Board(read_puzzle(args->file, args->marks)), args->policy(), args->limits);
    return exit_ok;
  });
}

}  // namespace amk::hidato
