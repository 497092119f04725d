// `amk hidato solve` and `amk hidato count`.

#include <amk/cli/hidato.hpp>
#include <amk/engine/jobs/hidato_job.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/problems/hidato/svg.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>

namespace amk::hidato {
namespace {

namespace fs = std::filesystem;

struct Arguments : PuzzleArguments {
  std::vector<std::string> files;
  /// Given for `count` alone.
  std::optional<std::size_t> most_solutions;
  std::string svg;
  bool json = false;
};

std::string to_json(const std::string& file, const JobResult& result, double reading_seconds) {
  const Record& record = result.record;
  nlohmann::ordered_json row{{"file", file}, {"label", to_string(record.label)}};
  if (record.label == Label::sat) row["solution"] = to_text(result.solution);
  for (const Record::Counter& counter : record.counters()) {
    row[std::string(counter.name.view())] = counter.value;
  }
  row["seconds"] = reading_seconds + row.value("seconds", record.total_seconds());
  return row.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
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
  if (args.json) fmt::print("{}", to_json(file, result, reading_seconds));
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

std::shared_ptr<Arguments> declare(Command& command) {
  auto args = std::make_shared<Arguments>();
  command.texts("puzzles", args->files, "Puzzle files; - is standard input")
      .value_name("FILE")
      .required();
  args->declare_solving(command);
  command.flag("--json", args->json, "Print a line of JSON for each puzzle, with time and effort");
  command.action([args] { return answer_all(*args); });
  return args;
}

}  // namespace

void add_solve_command(Command& hidato) {
  Command command = hidato.subcommand("solve", "Print the completed grid, or None");
  const auto args = declare(command);
  command
      .text("--svg", args->svg, "Draw the path in this file or, for several puzzles, this folder")
      .value_name("PATH");
}

void add_count_command(Command& hidato) {
  Command command =
      hidato.subcommand("count", "Count solutions up to a limit: 0 is none, 1 one and 2 several");
  const auto args = declare(command);
  args->most_solutions = 2;
  command.integer<std::size_t>("--limit", args->most_solutions, 1, 100'000, "Stop at this many")
      .shown_default("2");
}

}  // namespace amk::hidato
