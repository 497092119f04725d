// CaDiCaL 1.5 to 3. It has no version macros, so what differs is found with `requires`.

#include <amk/cnf/errors.hpp>
#include <amk/solvers/solver_spec.hpp>
#include <amk/support/clock.hpp>
#include <amk/support/process.hpp>

#include <cadical.hpp>
#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace amk {
namespace {

template <class S>
concept HasStatistics = requires(S solver) { solver.get_statistic_value("conflicts"); };

template <class S>
void declare_variables(S& solver, int variables) {
  if constexpr (requires { solver.resize(variables); }) {
    solver.resize(variables);
  } else {
    solver.reserve(variables);
  }
}

template <class S>
Effort read_effort(S& solver, std::uint64_t learned_clauses) {
  if constexpr (HasStatistics<S>) {
    const auto read = [&](const char* key) -> std::optional<std::uint64_t> {
      const auto value = solver.get_statistic_value(key);
      if (value < 0) return std::nullopt;
      return static_cast<std::uint64_t>(value);
    };
    return {read("conflicts"), read("decisions"), read("propagations")};
  } else {
    // Up to 8% under the conflicts, which old versions only print.
    return {.conflicts = learned_clauses};
  }
}

SolverOptions defaults() {
  SolverOptions options{{"quiet", "1"}};
  // Bounded variable addition would rewrite the encoding under test.
  if (CaDiCaL::Solver::is_valid_option("factor")) options["factor"] = "0";
  return options;
}

class CadicalSolver final : public Solver, CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  explicit CadicalSolver(SolverOptions options) {
    options.merge(defaults());
    for (const auto& [name, value] : options) set(name, value);
    if (!HasStatistics<CaDiCaL::Solver>) solver_.connect_learner(this);
  }

  void load(const ClauseStore& clauses, int variables) override {
    if (variables > variables_) {
      variables_ = variables;
      declare_variables(solver_, variables);
    }
    for (const std::int32_t word : clauses.words()) solver_.add(word);
  }

  void keep(std::span<const Lit> literals) override {
    for (const Lit lit : literals) solver_.freeze(lit.dimacs());
  }

  void prefer(std::span<const Lit> literals) override {
    for (const Lit lit : preferred_) solver_.unphase(lit.dimacs());
    preferred_.assign(literals.begin(), literals.end());
    for (const Lit lit : preferred_) solver_.phase(lit.dimacs());
  }

  void assume(std::span<const Lit> literals) override {
    assumed_.assign(literals.begin(), literals.end());
    for (const Lit lit : literals) solver_.assume(lit.dimacs());
  }

  std::vector<Lit> core() override {
    std::vector<Lit> failed = solved_under_;
    std::erase_if(failed, [&](Lit lit) { return !solver_.failed(lit.dimacs()); });
    return failed;
  }

  void set_limits(const SolveLimits& limits) override { limits_ = limits; }

  Answer solve() override {
    if (limits_.conflicts) solver_.limit("conflicts", *limits_.conflicts);
    if (limits_.seconds) {
      start_ = Clock::now();
      solver_.connect_terminator(this);
    }
    solved_under_ = std::exchange(assumed_, {});
    const int status = solver_.solve();
    solver_.disconnect_terminator();
    return status == 10 ? Answer::sat : status == 20 ? Answer::unsat : Answer::unknown;
  }

  Assignment model() override {
    Assignment values(variables_);
    // val() of a negative literal has opposite signs in different versions.
    for (int var = 1; var <= variables_; ++var) {
      if (solver_.val(var) > 0) values.make_true(Var(var));
    }
    return values;
  }

  Effort effort() override { return read_effort(solver_, learned_clauses_); }

 private:
  void set(const std::string& name, const std::string& text) {
    if (!CaDiCaL::Solver::is_valid_option(name.c_str())) {
      throw InputError(
          fmt::format("CaDiCaL {} has no option '{}'", CaDiCaL::Solver::version(), name));
    }
    int value = text == "true" ? 1 : 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    const bool readable =
        text == "true" || text == "false" || (stop == end && error == std::errc());
    // CaDiCaL clamps a value out of range without a word.
    if (!readable || !solver_.set(name.c_str(), value) || solver_.get(name.c_str()) != value) {
      throw InputError(fmt::format("CaDiCaL's option '{}' cannot be '{}'", name, text));
    }
  }

  bool terminate() override { return seconds_since(start_) > *limits_.seconds; }
  bool learning(int /*size*/) override {
    ++learned_clauses_;
    return false;
  }
  void learn(int /*lit*/) override {}

  CaDiCaL::Solver solver_;
  int variables_ = 0;
  std::vector<Lit> preferred_;
  std::vector<Lit> assumed_;
  std::vector<Lit> solved_under_;
  std::uint64_t learned_clauses_ = 0;
  Clock::time_point start_;
  SolveLimits limits_;
};

}  // namespace

extern constinit const SolverLibrary cadical_library{
    "cadical", [] { return std::string(CaDiCaL::Solver::version()); }, defaults,
    [](const SolverOptions& options) -> std::unique_ptr<Solver> {
      unset_variables("CADICAL_");  // they would override options behind the record's back
      return std::make_unique<CadicalSolver>(options);
    }};

}  // namespace amk
