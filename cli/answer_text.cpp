#include <amk/cli/answer_text.hpp>
#include <amk/problems/row_text.hpp>

#include <fmt/format.h>

namespace amk {

void SolvingArguments::declare(Command& command, bool optimizing) {
  command.text("MODEL", path, model_help).value_name("FILE").required();
  add_policy_options(command, policy, optimizing);
  command.value("--solver", "NAME", solver, solver_named,
                "cadical (the default), z3 or a DIMACS program");
  command.seconds("--timeout", limits.seconds, "The time limit; none unless given");
  command.bytes("--memory", limits.memory_bytes, "The memory limit, such as 2G; none unless given");
  command.integer<std::uint64_t>("--max-literals", limits.max_literals, 1,
                                 std::numeric_limits<std::int64_t>::max(),
                                 "The largest formula to build");
  const Option comments =
      command.flag("-v,--verbose", verbose, "Also print sizes, times and effort, as comments");
  command.flag("--json", json, "Print the answer as JSON").excludes(comments);
}

ModelJob SolvingArguments::job_for(const Model& model) const {
  const Send explain = [](std::string_view text) { fmt::print("c {}\n", text); };
  return {model, policy, solver.value_or(policy.default_solver()), limits,
          verbose ? explain : nullptr};
}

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
  const int booleans = model.integers.shown ? 0 : model.variables;
  for (int number = 1; number <= booleans; ++number) {
    const std::string name = model.names.empty()
                                 ? std::to_string(number)
                                 : model.names[static_cast<std::size_t>(number - 1)];
    if (!name.empty()) put(values[Var(number)] ? " " : " -", quoted_if_needed(name));
  }
  for (const auto& [name, x, is_boolean] : model.integers.printed()) {
    const Value value = values.integers[index_of(x)];
    put(is_boolean && value == 0 ? " -" : " ",
        is_boolean ? name : fmt::format("{}={}", name, value));
  }
  if (model.names.empty() && model.integers.empty()) put(" ", "0");
  fmt::print("{}\n", line);
}

std::string row_line(const RowInWords& row) {
  std::string place = row.line == 0 ? "" : fmt::format("line {}", row.line);
  if (!row.label.empty()) place += (place.empty() ? "" : ", ") + quoted_if_needed(row.label);
  return place.empty() ? row.text : place + ": " + row.text;
}

void print_statistics(const Record& record, const ModelJob& job) {
  fmt::print("c {} on {} {}\n", job.policy.encodings_name(), job.solver.label(),
             job.solver.version());
  fmt::print("c simplify {:.6f} s, encode {:.6f} s, load {:.6f} s, solve {:.6f} s\n",
             record.seconds(Phase::simplify), record.seconds(Phase::encode),
             record.seconds(Phase::load), record.seconds(Phase::solve));
  for (const auto& [name, value] : record.counters()) {
    fmt::print("c {} {:.0f}\n", name.view(), value);
  }
}

int tell_why_unfinished(const Record& record) {
  const bool timed_out = record.label == Label::timeout;
  fmt::print(stderr, "{}: {}\n", to_string(record.label),
             record.note.view().empty() ? "the time limit was reached" : record.note.view());
  if (is_fault(record.label)) return exit_check_failed;
  return timed_out ? exit_ok : exit_limit;
}

}  // namespace amk
