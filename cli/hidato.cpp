// `amk hidato solve`, `count` and `encode`, which read a puzzle and state it alike.

#include <amk/bench/results/json.hpp>
#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/cnf/dimacs_writer.hpp>
#include <amk/cnf/names.hpp>
#include <amk/encoders/hidato/pruning.hpp>
#include <amk/engine/jobs/hidato_job.hpp>
#include <amk/problems/hidato/reader.hpp>
#include <amk/problems/hidato/svg.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

#include <set>

namespace amk::hidato {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::vector<std::string> files;
  Marks marks;
  const Encoding* encoding = &encodings().front();
  std::optional<SolverSpec> solver;
  const amk::Encoding* at_most_one = nullptr;
  bool unpruned = false;
  bool unguided = false;
  Limits limits;
  /// Given for `count` alone.
  std::optional<std::size_t> most_solutions;
  std::string svg;
  bool json = false;

  void declare_encoding(Command& command) {
    const auto named = [](const std::string& name) { return &find_encoding(name); };
    command.value("-e,--encoding NAME", encoding, named, "One of " + list_names(encodings()))
        .shown_default(std::string(encoding->name));
    command.value("--amo NAME", at_most_one, encoding_named,
                  "The at-most-one encoding inside a SAT encoding; see amk list");
    command.flag("--no-prune", unpruned, "Leave all reasoning to the solver");
    command.texts("--blank MARK", marks.blank, "A mark that means a blank cell, such as . or 0");
    command.texts("--blocked MARK", marks.blocked, "A mark that means a blocked cell");
  }

  void declare_solving(Command& command) {
    command.texts("puzzles FILE", files, "Puzzle files; - is standard input").required();
    declare_encoding(command);
    command.flag("--no-guide", unguided, "Try no restricted formula before the full one");
    command.value("-s,--solver NAME", solver, solver_named,
                  "cadical, z3 or a DIMACS program (default: cadical, or z3 for an SMT encoding)");
    command.value("--timeout SECONDS", limits.seconds, parse_seconds,
                  "The time for each puzzle (default: no limit)");
    command.value("--memory SIZE", limits.memory_bytes, parse_bytes,
                  "The memory for each puzzle, such as 2G (default: no limit)");
    command.flag("--json", json, "Print a line of JSON for each puzzle, with time and effort");
  }

  /// Throws InputError if the arguments do not go together.
  Policy policy() const {
    Policy chosen(*encoding);
    if (solver) chosen.solver = *solver;
    chosen.at_most_one = at_most_one;
    if (unpruned) chosen.prune = false;
    if (unguided) chosen.guide = false;
    if (const auto misfit = chosen.misfit()) throw InputError(*misfit);
    return chosen;
  }
};

Json to_json(const std::string& file, const JobResult& result, double reading_seconds) {
  const Record& record = result.record;
  Json row{{"file", file}, {"label", to_string(record.label)}};
  if (record.label == Label::sat) row["solution"] = to_text(result.solution);
  for (const Record::Counter& counter : record.counters()) {
    row[std::string(counter.name.view())] = counter.value;
  }
  row["seconds"] = reading_seconds + row.value("seconds", record.total_seconds());
  return row;
}

/// With several puzzles, --svg names a folder.
bool draws_in_folder(const Arguments& args) {
  return args.files.size() > 1 || args.svg.ends_with('/') || fs::is_directory(args.svg);
}

fs::path picture_of(const std::string& file, const Arguments& args) {
  if (!draws_in_folder(args)) return args.svg;
  const std::string stem = fs::path(file == "-" ? "stdin" : file).stem();
  return fs::path(args.svg) / fitting_name(stem, ".svg");
}

bool is_our_picture(const fs::path& file) { return is_drawn_by_to_svg(contents_of(file)); }

void prepare_pictures(const Arguments& args) {
  std::set<fs::path> pictures;
  for (const std::string& file : args.files) {
    const fs::path picture = picture_of(file, args);
    if (!pictures.insert(picture).second) {
      throw InputError("two puzzles would both be drawn in " + picture.string());
    }
    require_writable(picture, {file});
    if (draws_in_folder(args)) refuse_if_foreign(picture, is_our_picture);
  }
}

std::string describe_count(std::size_t count, std::size_t limit) {
  if (count == limit)
    return fmt::format("{}: {} or more", limit > 1 ? "several solutions" : "solvable", limit);
  return count == 1 ? "one solution" : fmt::format("several solutions: exactly {}", count);
}

int answer(const std::string& file, const Policy& policy, const Arguments& args) {
  const auto start = Clock::now();
  const Grid puzzle = [&] {
    const ExitWhenStopped stop(
        args.limits.seconds,
        {"", file + ": the time limit was reached while reading\n", exit_limit});
    return read_puzzle(file, args.marks);
  }();
  const double reading_seconds = seconds_since(start);
  const JobResult result = run_solve(puzzle, policy, args.limits, args.most_solutions.value_or(1));
  const Label label = result.record.label;
  const auto tell = [&](std::string_view text) {
    fmt::print(stderr, "{}: {}\n", file == "-" ? "<stdin>" : file, text);
  };
  if (args.json) fmt::print("{}\n", amk::to_text(to_json(file, result, reading_seconds)));
  if (!is_finished(label)) {
    const std::string_view note = result.record.note.view();
    tell(note.empty() ? "the time limit was reached" : note);
    return is_fault(label) ? exit_check_failed : exit_limit;
  }
  if (!args.svg.empty() && label == Label::sat) {
    replace_file(picture_of(file, args), to_svg(puzzle, result.solution));
  }
  if (args.json) return exit_ok;

  const auto count = static_cast<std::size_t>(*result.record.get("solutions"));
  if (args.most_solutions) {
    fmt::print("{}{}\n", count, args.files.size() > 1 ? " " + file : "");
  } else {
    if (args.files.size() > 1) fmt::print("# {}\n", file);
    fmt::print("{}{}", count > 0 ? to_text(result.solution) : "None\n",
               args.files.size() > 1 ? "\n" : "");
  }
  flush_output();
  if (count == 0) tell("no solution: " + result.refutation);
  if (count > 0 && args.most_solutions) tell(describe_count(count, *args.most_solutions));
  return exit_ok;
}

/// One bad file does not cost the others their answers. The first failure gives the exit code.
int answer_all(const Arguments& args) {
  Policy policy = args.policy();
  if (!args.svg.empty()) prepare_pictures(args);
  // Z3 sets itself up once here, and not again in each puzzle's worker.
  if (args.files.size() > 1 && policy.solver.speaks_smt()) warm_up_solvers();
  policy.start_smt_solver();
  int status = exit_ok;
  for (const std::string& file : args.files) {
    int code = exit_ok;
    try {
      code = answer(file, policy, args);
    } catch (const std::runtime_error& error) {
      code = exit_code_for(error);
      if (code == exit_check_failed) throw;
      fmt::print(stderr, "{}\n", error.what());
    }
    if (status == exit_ok) status = code;
  }
  return status;
}

int solve_puzzles(Command& command) {
  Arguments args;
  args.declare_solving(command);
  command.text("--svg PATH", args.svg,
               "Draw the path in this file or, for several puzzles, this folder");
  command.parse();
  return answer_all(args);
}

int count_solutions(Command& command) {
  Arguments args;
  args.declare_solving(command);
  command.integer("--limit N", args.most_solutions.emplace(2), 1, 100'000, "Stop at this many");
  command.parse();
  return answer_all(args);
}

int encode_puzzle(Command& command) {
  Arguments args;
  std::string file;
  command.text("puzzle FILE", file, "A puzzle file; - is standard input").required();
  args.declare_encoding(command);
  command.parse("A guided encoding prints its full formula, which has every solution.");

  const Policy policy = args.policy();
  const Board board(read_puzzle(file, args.marks));
  Domains domains = Domains::unpruned(board);
  if (policy.prune) prune(domains);
  const BuildOptions options{policy.at_most_one, args.limits.max_literals};
  if (policy.encoding->smt) {
    fmt::print("{}", to_smt_lib(*policy.encoding, domains, options));
    return exit_ok;
  }
  const SatFormula formula = policy.encoding->sat(domains, options);
  for (int input = 1; input <= formula.inputs; ++input) {
    fmt::print("c {} {}\n", input, formula.describe(Var(input)));
  }
  write_dimacs(stdout, formula.clauses, formula.variables);
  return exit_ok;
}

}  // namespace
}  // namespace amk::hidato

int amk::hidato_command(Command& command) {
  return command.dispatch(
      {{"solve", "Print the completed grid, or None", hidato::solve_puzzles},
       {"count", "Count solutions up to a limit: 0 is none, 1 one and 2 several",
        hidato::count_solutions},
       {"encode", "Print a puzzle's formula as DIMACS or SMT-LIB", hidato::encode_puzzle},
       {"generate", "Print a seeded random puzzle", generate_command}});
}
