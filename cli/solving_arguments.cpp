#include <amk/cli/solving_arguments.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/memory.hpp>

#include <fmt/format.h>

namespace amk {

Option SolvingArguments::declare(Command& command, bool optimizing) {
  command.text("MODEL FILE", path, model_help).required();
  add_policy_options(command, policy, optimizing);
  command.value("--solver NAME", solver, solver_named,
                "cadical (the default), z3 or a DIMACS program");
  add_limit_options(command, limits);
  return command.flag("-v,--verbose", verbose, "Also print sizes, times and effort, as comments");
}

void SolvingArguments::declare_json(Command& command, const Option& comments) {
  command.flag("--json", json, "Print the answer as JSON").excludes(comments);
}

Model SolvingArguments::read_within_limits(const std::function<Model()>& read,
                                           const std::string& stale_file) {
  const Clock::time_point start = Clock::now();
  const char* const unknown = json ? "{\"status\":\"unknown\"}\n" : "s UNKNOWN\n";
  const char* const too_late = "timeout: the time limit was reached while reading the model\n";
  catch_interrupts();
  try {
    const ExitWhenStopped stop(limits.seconds, {unknown, too_late, exit_ok, stale_file});
    const MemoryLimit memory(limits.memory_bytes);
    Model model = read();
    if (limits.seconds) *limits.seconds -= seconds_since(start);
    if (limits.memory_bytes) *limits.memory_bytes -= std::min(*limits.memory_bytes, memory.used());
    return model;
  } catch (const LimitError&) {
    fmt::print("{}", json ? unknown : "s UNSUPPORTED\n");
    throw;
  } catch (const std::bad_alloc&) {
    fmt::print("{}", unknown);
    throw LimitError("memout: the memory limit was reached while reading the model");
  }
}

ModelJob SolvingArguments::job_for(const Model& model) const {
  const Send comment = [](std::string_view text) { fmt::print("c {}\n", text); };
  return {model, policy, solver.value_or(policy.default_solver()), limits,
          verbose ? comment : nullptr};
}

std::optional<Record> unless_interrupted(const std::function<Record()>& run) try {
  return run();
} catch (const Interrupted&) {
  return std::nullopt;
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
