// The program that MiniZinc calls, with the flags and the output that its handbook prescribes.

#include <amk/cli/commands.hpp>
#include <amk/cli/solving_arguments.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/support/interrupt.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct FlatZincArguments : SolvingArguments {
  bool all = false;
  bool intermediate = false;
  bool statistics = false;
  std::optional<std::int64_t> most_solutions;
  int threads = 1;

  explicit FlatZincArguments(Command& command) {
    std::optional<std::int64_t> milliseconds;
    std::optional<int> seed;
    bool free_search = false;
    declare(command, true);
    command.flag("-a", all, "Print every solution, or under an objective each better one");
    command.flag("-i", intermediate, "Print each better solution");
    command.integer("-n N", most_solutions, 1, INT64_MAX,
                    "Without an objective: stop after so many solutions");
    command.flag("-s", statistics, "Print statistics");
    command.integer("-t N", milliseconds, 1, INT64_MAX, "The time limit in milliseconds");
    command.integer("-r N", seed, 0, 2'000'000'000, "CaDiCaL's seed");
    command.flag("-f", free_search, "Free search, which is the only kind");
    command.integer("-p N", threads, 1, 1 << 20, "Threads, unless several solutions are asked for");
    command.parse();
    if (milliseconds) limits.seconds = static_cast<double>(*milliseconds) / 1000;
    if (seed && !solver && policy.has_formula())
      solver = SolverSpec(fmt::format("cadical+seed={}", *seed));
  }
};

/// Takes the time that it needs off the limit.
FlatZinc read_with_outputs(const std::string& path, Limits& limits) {
  const Clock::time_point start = Clock::now();
  InputFile input(path);
  const ByteSource source = [&](std::span<char> buffer) { return input.read(buffer); };
  const Notify ignore = [](const std::string&) {};
  Scanner in(source, input.name(), ignore);
  FlatZinc file = read_flatzinc(in);
  file.model.integers.shown = shown_integers(file.outputs);
  if (limits.seconds) *limits.seconds -= seconds_since(start);
  return file;
}

void print_minizinc_statistics(const Record& record, std::int64_t solutions, const Optimum& best) {
  const auto print = [](std::string_view name, auto value) {
    fmt::print("%%%mzn-stat: {}={}\n", name, value);
  };
  print("initTime", fmt::format("{:.6f}", record.total_seconds() - record.seconds(Phase::solve)));
  print("solveTime", fmt::format("{:.6f}", record.seconds(Phase::solve)));
  print("solutions", solutions);
  if (best.cost) print("objective", *best.cost);
  if (best.cost) print("objectiveBound", best.bound);
  for (const auto& [name, value] : record.counters()) {
    print(name.view() == "conflicts" ? "failures" : name.view(), fmt::format("{:.0f}", value));
  }
  fmt::print("%%%mzn-stat-end\n");
}

}  // namespace

int flatzinc_command(Command& command) {
  FlatZincArguments args(command);
  const FlatZinc file = read_with_outputs(args.path, args.limits);
  catch_interrupts();
  ModelJob job = args.job_for(file.model);
  job.threads = std::min(args.threads, max_threads);
  if (args.verbose) job.comment = [](std::string_view text) { fmt::print("% {}\n", text); };

  Optimum best;
  std::int64_t solutions = 0;
  const bool prints_each = !file.model.objective || args.all || args.intermediate;
  const auto print = [&](const Assignment& values) {
    fmt::print("{}----------\n", format_outputs(file.outputs, values.integers));
    flush_output();
  };
  const auto found = [&](const Assignment& values) {
    ++solutions;
    if (prints_each) print(values);
  };
  const OnProgress on_progress = [&](const Optimum& now, bool is_new) {
    if (is_new) found(now.values);
  };
  const std::optional<Record> record = unless_interrupted([&] {
    if (file.model.objective) return run_question(job, {.optimizes = true}, best, on_progress);
    return run_enumerate(job, args.most_solutions.value_or(args.all ? INT64_MAX : 1), found);
  });

  if (!prints_each && solutions > 0) print(best.values);
  const bool is_complete =
      record && (record->label == Label::unsat || best.status == Optimum::Status::optimal);
  const bool has_failed = record && !is_finished(record->label) && record->label != Label::timeout;
  if (is_complete) fmt::print("{}\n", solutions > 0 ? "==========" : "=====UNSATISFIABLE=====");
  if (!is_complete && solutions == 0 && !has_failed) fmt::print("=====UNKNOWN=====\n");
  if (record && args.statistics) print_minizinc_statistics(*record, solutions, best);
  return has_failed ? tell_why_unfinished(*record) : exit_ok;
}

}  // namespace amk
