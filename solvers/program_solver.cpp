#include <amk/cnf/dimacs_writer.hpp>
#include <amk/cnf/fingerprint.hpp>
#include <amk/solvers/program_output.hpp>
#include <amk/solvers/program_solver.hpp>
#include <amk/support/clock.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <ranges>

namespace amk {
namespace {

namespace fs = std::filesystem;

/// Stands for a file to which the program writes its model, as MiniSat and its heirs do.
constexpr std::string_view result_placeholder = "{result}";
constexpr std::string_view formula_placeholder = "{cnf}";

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

/// Reads `stream` to its end. Nothing if `seconds` pass first.
std::optional<std::string> read_within(const Descriptor& stream, std::optional<double> seconds) {
  const auto start = Clock::now();
  std::string text;
  std::array<char, 1 << 16> chunk{};
  while (true) {
    if (seconds && seconds_since(start) >= *seconds) return std::nullopt;
    pollfd request{stream.number(), POLLIN, 0};
    if (poll(&request, 1, 5) <= 0) continue;
    const ssize_t count = read(stream.number(), chunk.data(), chunk.size());
    if (count <= 0) return text;
    text.append(chunk.data(), static_cast<std::size_t>(count));
  }
}

class ProgramSolver final : public Solver {
 public:
  explicit ProgramSolver(std::vector<std::string> command)
      : command_(with_placeholders(std::move(command))) {}

  void load(const ClauseStore& clauses, int variables) override {
    variables_ = std::max(variables_, variables);
    std::ranges::copy(clauses.words(), clauses_.append(clauses.words().size(), clauses.clauses()));
    write_formula(clauses_);
  }

  /// A program starts afresh each time, so assumptions are units and a core is all of them.
  void assume(std::span<const Lit> literals) override {
    assumed_.assign(literals.begin(), literals.end());
    ClauseStore formula;
    formula.add_clauses(clauses_.words());
    for (const Lit lit : literals) formula.add(lit);
    write_formula(formula);
  }
  std::vector<Lit> core() override { return solved_under_; }

  void set_limits(const SolveLimits& limits) override { seconds_ = limits.seconds; }

  Answer solve() override {
    if (assumed_.empty() && !solved_under_.empty()) write_formula(clauses_);
    solved_under_ = std::exchange(assumed_, {});
    const Descriptor result = Descriptor::scratch_file();
    std::vector<std::string> command = command_;
    std::ranges::replace(command, formula_placeholder, formula_.path());
    std::ranges::replace(command, result_placeholder, result.path());

    const Descriptor no_input(open("/dev/null", O_RDONLY | O_CLOEXEC));
    const Descriptor errors = Descriptor::scratch_file();
    auto [reader, writer] = Descriptor::pipe();
    const pid_t child =
        start_program(command, {no_input.number(), writer.number(), errors.number()});
    writer = Descriptor();
    const std::optional<std::string> printed = read_within(reader, seconds_);
    if (!printed) kill(child, SIGKILL);
    const int status = wait_for(child);
    if (!printed) return Answer::unknown;

    output_ =
        read_program_output({*printed, result.contents(), errors.contents(), status}, variables_);
    return output_.answer;
  }

  Assignment model() override { return output_.model; }
  Effort effort() override { return output_.effort; }

 private:
  void write_formula(const ClauseStore& clauses) const {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
        std::fopen(formula_.path().c_str(), "w"), std::fclose);
    check_system(file ? 0 : -1, "cannot write the formula");
    write_dimacs(file.get(), clauses, variables_);
  }

  std::vector<Lit> assumed_;
  std::vector<Lit> solved_under_;
  std::vector<std::string> command_;
  ClauseStore clauses_;
  int variables_ = 0;
  std::optional<double> seconds_;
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
