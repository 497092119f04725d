// The program that MiniZinc calls, with the flags and the output that its handbook prescribes.

#include <amk/cli/answer_text.hpp>
#include <amk/cli/commands.hpp>
#include <amk/problems/flatzinc/flatzinc.hpp>
#include <amk/problems/readers/input_file.hpp>
#include <amk/support/clock.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/process.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

struct FlatZincArguments : SolvingArguments {
  bool all = false;
  bool intermediate = false;
  bool statistics = false;
  std::optional<std::int64_t> most_solutions;
  std::optional<std::int64_t> milliseconds;
  std::optional<int> seed;
  bool free_search = false;
  int threads = 1;
};

class FlatZincRun {
 public:
  explicit FlatZincRun(FlatZincArguments& args) : args_(args) {}

  int run() {
    if (args_.milliseconds) args_.limits.seconds = static_cast<double>(*args_.milliseconds) / 1000;
    if (args_.seed && !args_.solver && args_.policy.has_formula()) {
      args_.solver = SolverSpec(fmt::format("cadical+seed={}", *args_.seed));
    }
    std::optional<Record> record;
    try {
      read();
      record = file_.model.objective ? find_best() : find_solutions();
    } catch (const Interrupted&) {
      record.reset();
    }
    if (!unprinted_.empty()) fmt::print("{}", unprinted_);
    const bool is_complete =
        record && (record->label == Label::unsat || best_.status == Optimum::Status::optimal);
    const bool has_failed =
        record && !is_finished(record->label) && record->label != Label::timeout;
    if (is_complete) fmt::print("{}\n", solutions_ > 0 ? "==========" : "=====UNSATISFIABLE=====");
    if (!is_complete && solutions_ == 0 && !has_failed) fmt::print("=====UNKNOWN=====\n");
    if (record && args_.statistics) print_statistics(*record);
    return has_failed ? tell_why_unfinished(*record) : exit_ok;
  }

 private:
  void read() {
    const Clock::time_point start = Clock::now();
    InputFile input(args_.path);
    const ByteSource source = [&](std::span<char> buffer) { return input.read(buffer); };
    const Notify ignore = [](const std::string&) {};
    Scanner in(source, input.name(), ignore);
    file_ = read_flatzinc(in);
    file_.model.integers.shown = shown_integers(file_.outputs);
    if (args_.limits.seconds) *args_.limits.seconds -= seconds_since(start);
    catch_interrupts();
  }

  ModelJob job() const {
    ModelJob job = args_.job_for(file_.model);
    job.threads = std::min(args_.threads, max_threads);
    if (args_.verbose) job.explain = [](std::string_view text) { fmt::print("% {}\n", text); };
    return job;
  }

  void found(const Assignment& values, bool at_once) {
    ++solutions_;
    unprinted_ = format_outputs(file_.outputs, values.integers) + "----------\n";
    if (!at_once) return;
    fmt::print("{}", std::exchange(unprinted_, ""));
    flush_output();
  }

  Record find_best() {
    return run_question(job(), {.optimizes = true}, best_, [&](const Optimum& now, bool is_new) {
      if (is_new) found(now.values, args_.all || args_.intermediate);
    });
  }

  Record find_solutions() {
    const std::int64_t most = args_.most_solutions.value_or(args_.all ? INT64_MAX : 1);
    return run_enumerate(job(), most, [&](const Assignment& values) { found(values, true); });
  }

  void print_statistics(const Record& record) const {
    const auto print = [](std::string_view name, auto value) {
      fmt::print("%%%mzn-stat: {}={}\n", name, value);
    };
    print("initTime", fmt::format("{:.6f}", record.total_seconds() - record.seconds(Phase::solve)));
    print("solveTime", fmt::format("{:.6f}", record.seconds(Phase::solve)));
    print("solutions", solutions_);
    if (best_.cost) print("objective", *best_.cost);
    if (best_.cost) print("objectiveBound", best_.bound);
    for (const auto& [name, value] : record.counters()) {
      print(name.view() == "conflicts" ? "failures" : name.view(), fmt::format("{:.0f}", value));
    }
    fmt::print("%%%mzn-stat-end\n");
  }

  FlatZincArguments& args_;
  FlatZinc file_;
  Optimum best_;
  std::int64_t solutions_ = 0;
  std::string unprinted_;
};

}  // namespace

void add_flatzinc_command(Command& amk) {
  const auto args = std::make_shared<FlatZincArguments>();
  Command command = amk.subcommand("flatzinc", "Solve FlatZinc as MiniZinc's solver");
  args->declare(command, true);
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  command.flag("-a", args->all, "Print every solution, or under an objective each better one");
  command.flag("-i", args->intermediate, "Print each better solution");
  command.integer("-n", args->most_solutions, std::int64_t{1}, most,
                  "Without an objective: stop after so many solutions");
  command.flag("-s", args->statistics, "Print statistics");
  command.integer("-t", args->milliseconds, std::int64_t{1}, most,
                  "The time limit in milliseconds");
  command.integer("-r", args->seed, 0, 2'000'000'000, "CaDiCaL's seed");
  command.flag("-f", args->free_search, "Free search, which is the only kind");
  command.integer("-p", args->threads, 1, 1 << 20,
                  "Threads, unless several solutions are asked for");
  command.action([args] { return FlatZincRun(*args).run(); });
}

}  // namespace amk
