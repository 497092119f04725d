#include <amk/bench/compare/rival_program.hpp>
#include <amk/support/program.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <unordered_map>

namespace amk {
namespace {

/// A solver gets SIGTERM this long before the limit, to print its best solution.
constexpr double seconds_to_print = 0.1;
constexpr double share_to_print = 0.05;
/// What `timeout` exits with once it has sent that.
constexpr int stopped_code = 124;

/// What a solver has printed. Of several solutions, the last counts.
class Transcript {
 public:
  Transcript(const std::string& printed, const Model& model) : model_(model) {
    int number = 0;
    for (const std::string& name : model.names) numbers_.emplace(name, ++number);
    std::istringstream lines(printed);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line);
      std::string kind;
      words >> kind;
      if (kind == "s") words >> status;
      for (std::string word; kind == "v" && words >> word;) read_value(word);
    }
  }

  std::string status;
  std::optional<Assignment> values;

 private:
  void read_value(std::string_view word) {
    if (!values) values.emplace(model_.variables);
    if (model_.values_as_bits && std::ssize(word) >= model_.variables &&
        word.find_first_not_of("01") == std::string_view::npos) {
      for (int number = 1; number <= model_.variables; ++number) {
        values->make_true(
            Lit(word[static_cast<std::size_t>(number - 1)] == '1' ? number : -number));
      }
      return;
    }
    const bool is_false = word.starts_with('-') || word.starts_with('~');
    // A solver may add variables of its own.
    if (const int number = number_of(word.substr(is_false ? 1 : 0));
        number > 0 && number <= model_.variables) {
      values->make_true(Lit(is_false ? -number : number));
    }
  }

  int number_of(std::string_view name) const {
    if (!numbers_.empty()) {
      auto named = numbers_.find(std::string(name));
      if (named == numbers_.end()) named = numbers_.find("x" + std::string(name));
      return named == numbers_.end() ? 0 : named->second;
    }
    int number = 0;
    std::from_chars(name.data() + (name.starts_with('x') ? 1 : 0), name.end(), number);
    return number;
  }

  const Model& model_;
  std::unordered_map<std::string, int> numbers_;
};

/// No `o` line is believed: the cost is that of the solution.
Label judge(const Transcript& said, bool was_stopped, const Model& model, const Context& context) {
  if (said.status == "UNSATISFIABLE") return Label::unsat;
  const bool is_optimal = said.status == "OPTIMUM";
  const bool claims_solution = is_optimal || said.status == "SATISFIABLE";
  if (!claims_solution && !said.values) return Label::timeout;
  const auto fault = find_violation(model, said.values.value_or(Assignment(model.variables)));
  // What it printed as it was stopped may be cut short.
  if (fault && (was_stopped || !claims_solution)) return Label::timeout;
  if (!said.values) throw std::runtime_error("it printed no v line, so nothing can be checked");
  if (fault) throw WrongAnswer("in its solution, " + *fault);
  if (!model.optimizes()) return Label::sat;
  const Weight cost = cost_of(model, *said.values);
  if (model.objective->maximize) context.count("maximize", 1);
  context.observer->bounds(cost, is_optimal ? cost : model.objective->best_cost);
  return is_optimal ? Label::sat : Label::timeout;
}

}  // namespace

RivalProgram::RivalProgram(const std::string& text)
    : name(text.substr(0, text.find('='))),
      command(text.substr(std::min(text.size(), name.size() + 1))) {
  if (name.empty() || name.find_first_of(" /") != std::string::npos ||
      command.find("{}") == std::string::npos) {
    throw InputError("write NAME=COMMAND with {} for the model's file, as in 'clasp=clasp {}'");
  }
}

std::string RivalProgram::command_on(const std::string& word) const {
  std::string text = command;
  for (std::size_t place = 0; (place = text.find("{}", place)) != std::string::npos;) {
    const std::string around = place > 0 ? text.substr(place - 1, 4) : "";
    const std::size_t quotes = around == "'{}'" || around == "\"{}\"" ? 1 : 0;
    text.replace(place - quotes, 2 + 2 * quotes, word);
    place += word.size() - quotes;
  }
  return text;
}

Job RivalProgram::job_on(const NamedModel& model) const {
  const std::string path = (model.path.starts_with('-') ? "./" : "") + model.path;
  return [script = command_on("\"$1\""), path, stated = model.stated](const Context& context) {
    const double left = context.observer->seconds_left().value_or(0);
    const std::string limit =
        fmt::format("{:f}", left - std::min(seconds_to_print, share_to_print * left));
    std::string printed;
    const ProgramRun run = context.during(Phase::solve, [&] {
      return run_to_end({"timeout", "-k", "1", limit, "sh", "-c", script, "sh", path}, printed);
    });
    const Transcript said(printed, *stated);
    const bool was_stopped = run.end.exit_code == stopped_code;
    // Some say UNKNOWN of a file that they cannot read, which must not pass for a timeout.
    const bool gave_nothing = said.status != "UNSATISFIABLE" && !said.values;
    if (!was_stopped && (said.status.empty() || (gave_nothing && run.end.exit_code != 0))) {
      throw std::runtime_error(fmt::format("it ended with {} and no answer to check: {:.300}",
                                           run.end.describe(),
                                           run.errors.substr(0, run.errors.find('\n'))));
    }
    return judge(said, was_stopped, *stated, context);
  };
}

}  // namespace amk
