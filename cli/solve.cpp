#include <amk/cli/commands.hpp>
#include <amk/cli/model_options.hpp>
#include <amk/engine/jobs/job.hpp>
#include <amk/engine/solve.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

constexpr int exit_sat = 10;
constexpr int exit_unsat = 20;

struct SolveArguments {
  std::string path;
  Policy policy;
  std::optional<SolverSpec> solver;
  Limits limits;
  bool verbose = false;
};

std::string as_digits(const Assignment& values, int variables) {
  std::string digits;
  for (int number = 1; number <= variables; ++number) digits += values[Var(number)] ? '1' : '0';
  return digits;
}

Assignment parse_values(std::string_view digits) {
  Assignment values(static_cast<int>(digits.size()));
  for (std::size_t index = 0; index < digits.size(); ++index) {
    if (digits[index] == '1') values.make_true(Var(static_cast<int>(index) + 1));
  }
  return values;
}

/// Numbers end in 0, as in the SAT competition; names do not, as in the pseudo-Boolean one.
void print_values(const Model& model, const Assignment& values) {
  constexpr std::size_t line_width = 78;
  std::string line = "v";
  const auto put = [&](std::string_view sign, std::string_view name) {
    if (line.size() > 1 && line.size() + sign.size() + name.size() > line_width) {
      fmt::print("{}\n", line);
      line = "v";
    }
    line.append(sign).append(name);
  };
  for (int number = 1; number <= model.variables; ++number) {
    const std::string name = model.names.empty()
                                 ? std::to_string(number)
                                 : model.names[static_cast<std::size_t>(number - 1)];
    if (!name.empty()) put(values[Var(number)] ? " " : " -", name);
  }
  if (model.names.empty()) put(" ", "0");
  fmt::print("{}\n", line);
}

void print_statistics(const Record& record, const Policy& policy, const SolverSpec& solver) {
  fmt::print("c {} on {} {}\n", policy.encodings_name(), solver.label(), solver.version());
  fmt::print("c encode {:.6f} s, load {:.6f} s, solve {:.6f} s\n", record.seconds(Phase::encode),
             record.seconds(Phase::load), record.seconds(Phase::solve));
  for (const auto& [name, value] : record.counters()) {
    fmt::print("c {} {:.0f}\n", name.view(), value);
  }
}

int give_up(Label label, std::string_view note) {
  fmt::print("s UNKNOWN\n");
  fmt::print(stderr, "{}: {}\n", to_string(label),
             note.empty() ? "the time limit was reached" : note);
  if (is_fault(label)) return exit_check_failed;
  return label == Label::timeout ? exit_ok : exit_limit;
}

int run_solve(const SolveArguments& args) {
  const SolverSpec solver = args.solver.value_or(args.policy.default_solver());
  const Model model = load_model(args.path);
  const auto job = [&](const Context& context, const Send& send) {
    const Solution solution = solve(model, args.policy, solver, context);
    if (solution.answer == Answer::sat) send(as_digits(solution.values, model.variables));
    return label_of(solution.answer);
  };
  Assignment values;
  const Record record =
      run_job(job, args.limits, [&](std::string_view digits) { values = parse_values(digits); });
  if (args.verbose) print_statistics(record, args.policy, solver);
  if (record.label == Label::unsat) {
    fmt::print("s UNSATISFIABLE\n");
    return exit_unsat;
  }
  if (record.label != Label::sat) return give_up(record.label, record.note.view());

  // The worker checked its copy; this checks the very values that are printed.
  if (const auto violation = find_violation(model, values)) {
    return give_up(Label::wrong, *violation);
  }
  fmt::print("s SATISFIABLE\n");
  print_values(model, values);
  return exit_sat;
}

}  // namespace

void add_solve_command(Command& amk) {
  const auto args = std::make_shared<SolveArguments>();
  Command command = amk.subcommand("solve", "Solve a model, and check the solution against it");
  command.text("MODEL", args->path, "KNF, CNF+, OPB or DIMACS; - is standard input")
      .value_name("FILE")
      .required();
  add_policy_options(command, args->policy);
  command.value("--solver", "NAME", args->solver, solver_named,
                "cadical (the default), z3 or a DIMACS program");
  command.seconds("--timeout", args->limits.seconds, "The time limit; none unless given");
  command.bytes("--memory", args->limits.memory_bytes,
                "The memory limit, such as 2G; none unless given");
  command.integer<std::uint64_t>("--max-literals", args->limits.max_literals, 1,
                                 std::numeric_limits<std::int64_t>::max(),
                                 "The largest formula to build");
  command.flag("-v,--verbose", args->verbose, "Also print sizes, times and effort, as comments");
  command.footer("Exit codes: 10 satisfiable, 20 unsatisfiable, 0 out of time.");
  command.action([args] { return run_solve(*args); });
}

}  // namespace amk
