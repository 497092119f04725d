#include <amk/cnf/dimacs_writer.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/solvers/program_output.hpp>
#include <amk/solvers/program_solver.hpp>
#include <amk/support/process.hpp>
#include <amk/support/program.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <ranges>

namespace amk {
namespace {

namespace fs = std::filesystem;

/// Stands for a file to which the program writes its model, as MiniSat and its heirs do.
constexpr std::string_view result_placeholder = "{result}";
constexpr std::string_view formula_placeholder = "{cnf}";
/// May be part of a word, as in --conflicts={conflicts}.
constexpr std::string_view budget_placeholder = "{conflicts}";

std::vector<std::string> with_placeholders(std::vector<std::string> command) {
  const auto lacks = [&](std::string_view word) { return std::ranges::count(command, word) == 0; };
  if (lacks(formula_placeholder)) {
    command.emplace_back(formula_placeholder);
    const std::string name = fs::path(command.front()).filename();
    if (name.starts_with("minisat") && lacks(result_placeholder)) {
      command.emplace_back(result_placeholder);
    }
  }
  return command;
}

/// For a program that cannot be told a budget of conflicts: the time in which a slow solver would
/// start, read the formula and spend it.
double seconds_worth(int conflicts, std::uint64_t literals) {
  return 0.1 + static_cast<double>(literals) / 2e6 + conflicts / 5e3;
}

void add_effort(Effort& total, const Effort& more) {
  for (const auto counter : {&Effort::conflicts, &Effort::decisions, &Effort::propagations}) {
    if (more.*counter) total.*counter = (total.*counter).value_or(0) + *(more.*counter);
  }
}

class ProgramSolver final : public Solver {
 public:
  explicit ProgramSolver(std::vector<std::string> command)
      : command_(with_placeholders(std::move(command))) {}

  void load(const ClauseStore& clauses, int variables) override {
    variables_ = std::max(variables_, variables);
    clauses_.add_clauses(clauses.words());
    write_formula(clauses_);
  }

  void set_limits(const SolveLimits& limits) override { limits_ = limits; }

  /// A program starts afresh each time, so assumptions are units and a core is all of them.
  Answer solve(std::span<const Lit> assumptions) override {
    if (std::exchange(had_assumptions_, !assumptions.empty()) || !assumptions.empty()) {
      ClauseStore formula = clauses_;
      for (const Lit lit : assumptions) formula.add(lit);
      write_formula(formula);
    }
    const Descriptor result = Descriptor::scratch_file();
    std::string printed;
    const auto run = run_to_end(
        command_for(result), {}, [&](std::string_view text) { printed += text; },
        seconds_allowed());
    if (!run) return Answer::unknown;
    output_ = read_program_output({std::move(printed), result.contents(), run->errors, run->end},
                                  variables_);
    add_effort(effort_, output_.effort);
    if (output_.answer == Answer::unknown && !(limits_.conflicts && counts_conflicts())) {
      throw SolverGaveUp("the solver stopped at a limit of its own");
    }
    return output_.answer;
  }

  Assignment model() override { return output_.model; }
  Effort effort() override { return effort_; }

 private:
  bool counts_conflicts() const {
    return std::ranges::any_of(command_, [](const std::string& word) {
      return word.find(budget_placeholder) != std::string::npos;
    });
  }

  std::optional<double> seconds_allowed() const {
    if (!limits_.conflicts || counts_conflicts()) return limits_.seconds;
    const double budget = seconds_worth(*limits_.conflicts, clauses_.literals());
    return std::min(budget, limits_.seconds.value_or(budget));
  }

  std::vector<std::string> command_for(const Descriptor& result) const {
    std::vector<std::string> command = command_;
    std::ranges::replace(command, formula_placeholder, formula_.path());
    std::ranges::replace(command, result_placeholder, result.path());
    const int budget = limits_.conflicts.value_or(std::numeric_limits<int>::max());
    for (std::string& word : command) {
      const std::size_t place = word.find(budget_placeholder);
      if (place == std::string::npos) continue;
      word.replace(place, budget_placeholder.size(), std::to_string(budget));
    }
    return command;
  }

  void write_formula(const ClauseStore& clauses) const {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        std::fopen(formula_.path().c_str(), "w"), std::fclose);
    check_system(file ? 0 : -1, "cannot write the formula");
    write_dimacs(file.get(), clauses, variables_);
  }

  bool had_assumptions_ = false;
  std::vector<std::string> command_;
  ClauseStore clauses_;
  int variables_ = 0;
  SolveLimits limits_;
  Effort effort_;
  Descriptor formula_ = Descriptor::scratch_file();
  ProgramAnswer output_;
};

bool is_executable(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  }
  const char* const folders = std::getenv("PATH");
  for (const auto folder : std::views::split(std::string_view(folders ? folders : ""), ':')) {
    const fs::path path = fs::path(folder.begin(), folder.end()) / name;
    if (is_executable(path)) return fs::absolute(path);
  }
  return std::nullopt;
}

std::string program_fingerprint(const fs::path& program) {
  std::ifstream file(program, std::ios::binary);
  return "file " + fingerprint(std::string(std::istreambuf_iterator<char>(file), {}));
}

std::unique_ptr<Solver> make_program_solver(std::vector<std::string> command) {
  return std::make_unique<ProgramSolver>(std::move(command));
}

}  // namespace amk
