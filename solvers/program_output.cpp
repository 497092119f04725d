#include <amk/solvers/program_output.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <new>
#include <sstream>

namespace amk {
namespace {

std::string lowercase(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// In the words of the competition, CaDiCaL, CryptoMiniSat or MiniSat.
bool says_it_gave_up(std::string_view line) {
  constexpr std::array<std::string_view, 5> wordings{"s unknown", "c unknown", "s indeterminate",
                                                     "indet", "*** interrupted ***"};
  return std::ranges::count(wordings, line.substr(0, line.find_last_not_of(" \r") + 1)) > 0;
}

/// Gathers what the lines say, in lower case.
struct Statements {
  std::optional<Answer> answer;
  bool gave_up = false;
  std::string values;
  std::string complaint;
  Effort effort;

  void read(const std::string& text, bool is_result_file) {
    std::istringstream lines(lowercase(text));
    for (std::string line; std::getline(lines, line);) read_line(line, is_result_file);
  }

  void read_line(const std::string& line, bool is_result_file) {
    std::istringstream words(line);
    std::string first;
    words >> first;
    gave_up |= says_it_gave_up(line);
    const bool is_comment = first == "c";
    if (first == "s" || is_comment) words >> first;
    if (!is_comment && read_answer(first)) return;
    if (!is_comment && (first == "v" || is_result_file)) {
      values.append(" ").append(line.substr(first == "v" ? line.find('v') + 1 : 0));
    } else if (!is_comment && contains(line, "error")) {
      if (complaint.empty()) complaint = line;
    } else {
      read_counter(first, words);
    }
  }

  bool read_answer(std::string_view word) {
    const bool sat = word == "satisfiable" || word == "sat";
    if (!sat && word != "unsatisfiable" && word != "unsat") return false;
    const Answer stated = sat ? Answer::sat : Answer::unsat;
    if (answer && answer != stated) complaint = "it gave both answers";
    answer = stated;
    return true;
  }

  /// `conflicts : 12` and the like. An abbreviated number, such as `12 K` or `1.2M`, is left out.
  void read_counter(std::string_view key, std::istream& rest) {
    if (key.ends_with(':')) {
      key.remove_suffix(1);
    } else if (std::string colon; !(rest >> colon) || colon != ":") {
      return;
    }
    std::uint64_t value = 0;
    std::string unit;
    if (!(rest >> value) || (rest.peek() != EOF && std::isspace(rest.peek()) == 0)) return;
    if (rest >> unit && (unit == "k" || unit == "m")) return;
    if (key == "conflicts") effort.conflicts = value;
    if (key == "decisions") effort.decisions = value;
    if (key == "propagations") effort.propagations = value;
  }
};

Assignment read_model(const std::string& values, int variables) {
  Assignment model(variables);
  std::istringstream numbers(values);
  for (std::int64_t literal = 0; numbers >> literal;) {
    if (literal == 0) return model;
    if (literal < -variables || literal > variables) {
      throw SolverError(fmt::format("the solver's model has the unknown literal {}", literal));
    }
    model.make_true(Lit(static_cast<int>(literal)));
  }
  throw SolverError(
      "the solver said satisfiable but gave no whole model; if it writes its model "
      "to a file, name it as PROGRAM+{cnf}+{result}");
}

bool ran_out_of_memory(const ProgramOutput& output, bool gave_up) {
  const std::string said = lowercase(output.printed + output.errors);
  // MiniSat says only this when an allocation fails. At its time limit it also writes INDET.
  if (!gave_up && said.ends_with("\nindeterminate\n")) return true;
  return std::ranges::any_of(std::array{"bad_alloc", "out of memory", "out-of-memory",
                                        "outofmemory", "cannot allocate memory"},
                             [&](const char* sign) { return contains(said, sign); });
}

}  // namespace

ProgramAnswer read_program_output(const ProgramOutput& output, int variables) {
  Statements said;
  said.read(output.printed, false);
  said.read(output.result, true);
  Statements errors;
  errors.read(output.errors, false);
  if (said.complaint.empty()) said.complaint = errors.complaint;
  if (!said.answer && ran_out_of_memory(output, said.gave_up)) throw std::bad_alloc();

  // What it had printed by then may be cut short.
  if (output.end.at_processor_limit) throw SolverGaveUp(processor_limit_reached);
  const int code = output.end.exit_code.value_or(-1);
  const bool stopped_cleanly = said.gave_up && code >= 0 && code != 10 && code != 20;
  if (!said.answer && said.complaint.empty() && stopped_cleanly) {
    return {Answer::unknown, Assignment(), said.effort};
  }
  const bool code_agrees = code == 0 || code == (said.answer == Answer::sat ? 10 : 20);
  if (!said.answer || !code_agrees || !said.complaint.empty()) {
    const std::string detail =
        said.complaint.empty() ? output.errors.substr(0, output.errors.find('\n')) : said.complaint;
    throw SolverError(fmt::format("the solver ended with {} and {}{}{}", output.end.describe(),
                                  said.answer ? "an answer that cannot be trusted" : "no answer",
                                  detail.empty() ? "" : ": ", detail));
  }
  const bool sat = said.answer == Answer::sat;
  return {*said.answer, sat ? read_model(said.values, variables) : Assignment(), said.effort};
}

}  // namespace amk
