// CaDiCaL 1.5 to 3. It has no version macros, so what differs is found with `requires`.

#include <amk/cnf/errors.hpp>
#include <amk/solvers/drat_stream.hpp>
#include <amk/solvers/solver_spec.hpp>
#include <amk/support/clock.hpp>
#include <amk/support/process.hpp>

#include <cadical.hpp>
#include <fmt/format.h>

#include <charconv>

namespace amk {
namespace {

template <class S>
concept HasStatistics = requires(S solver) { solver.get_statistic_value("conflicts"); };

template <class S>
void declare_more(S& solver, int count) {
  if constexpr (requires { solver.declare_more_variables(count); }) {
    solver.declare_more_variables(count);
  } else {
    solver.reserve(solver.vars() + count);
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

/// By turns as for satisfiable formulas, with the other first value, and as for unsatisfiable ones.
SolverOptions variation(int number) {
  SolverOptions options = number % 2 == 1 ? SolverOptions{{"stabilizeonly", "1"}, {"phase", "0"}}
                                          : SolverOptions{{"stabilize", "0"}};
  if (number > 2)
    options.insert({{"shuffle", "1"}, {"shufflerandom", "1"}, {"seed", std::to_string(number)}});
  return options;
}

class CadicalSolver final : public Solver, CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  explicit CadicalSolver(SolverOptions options) {
    options.merge(defaults());
    for (const auto& [name, value] : options) set(name, value);
    if (!HasStatistics<CaDiCaL::Solver>) solver_.connect_learner(this);
  }

  void expect_one_formula() override { is_one_formula_ = true; }

  void certify_in(Proof& proof) override {
    // These take clauses out and put them back when their variables are used again, without a word
    // in the trace.
    for (const char* option : {"elim", "fastelim", "decompose", "sweep", "congruence"}) {
      if (!is_one_formula_ && CaDiCaL::Solver::is_valid_option(option)) solver_.set(option, 0);
    }
    solver_.trace_proof(drat_.emplace(proof).file(), "proof");
  }

  void load(const ClauseStore& clauses, int variables) override {
    require_reusable_variables();
    if (variables > variables_) declare_up_to(variables);
    for (const std::int32_t word : clauses.words()) solver_.add(numbered(word));
    if (drat_) drat_->catch_up();
  }

  void keep(std::span<const Lit> literals) override {
    for (const Lit lit : literals) solver_.freeze(numbered(lit.dimacs()));
  }

  void prefer(std::span<const Lit> literals) override {
    for (const Lit lit : preferred_) solver_.unphase(numbered(lit.dimacs()));
    preferred_.assign(literals.begin(), literals.end());
    for (const Lit lit : preferred_) solver_.phase(numbered(lit.dimacs()));
  }

  std::vector<Lit> core(std::vector<Lit> assumptions) override {
    std::erase_if(assumptions, [&](Lit lit) { return !solver_.failed(numbered(lit.dimacs())); });
    if (drat_) drat_->catch_up();
    return assumptions;
  }

  void set_limits(const SolveLimits& limits) override { limits_ = limits; }

  Answer solve(std::span<const Lit> assumptions) override {
    for (const Lit lit : assumptions) solver_.assume(numbered(lit.dimacs()));
    if (limits_.conflicts) solver_.limit("conflicts", *limits_.conflicts);
    start_ = Clock::now();
    if (limits_.seconds || drat_) solver_.connect_terminator(this);
    const int status = solver_.solve();
    solver_.disconnect_terminator();
    if (drat_) drat_->catch_up();
    return status == 10 ? Answer::sat : status == 20 ? Answer::unsat : Answer::unknown;
  }

  Assignment model() override {
    Assignment values(variables_);
    // val() of a negative literal has opposite signs in different versions.
    for (int var = 1; var <= variables_; ++var) {
      if (solver_.val(numbered(var)) > 0) values.make_true(Var(var));
    }
    return values;
  }

  bool has_fixed(Lit literal) override { return solver_.fixed(numbered(literal.dimacs())) > 0; }

  Effort effort() override { return read_effort(solver_, learned_clauses_); }

 private:
  /// Under `factor` the solver makes variables of its own, and our later ones must follow those.
  void declare_up_to(int variables) {
    const int first = solver_.vars() + 1;
    const int count = variables - variables_;
    declare_more(solver_, count);
    if (first == variables_ + 1) {
      same_up_to_ = variables;
    } else {
      for (int offset = 0; offset < count; ++offset) later_numbers_.push_back(first + offset);
    }
    variables_ = variables;
  }

  /// One of our literals, or 0, as the solver knows it.
  int numbered(int literal) const {
    if (std::abs(literal) <= same_up_to_) return literal;
    const int number =
        later_numbers_.at(static_cast<std::size_t>(std::abs(literal) - same_up_to_ - 1));
    return literal < 0 ? -number : number;
  }

  void require_reusable_variables() {
    if (is_one_formula_ || solver_.get("checkfrozen") == 0) return;
    throw InputError(
        "CaDiCaL's option 'checkfrozen' forbids adding to a formula once it is solved, as "
        "optimising and counting do");
  }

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

  bool terminate() override {
    return (drat_ && drat_->has_failed()) ||
           (limits_.seconds && seconds_since(start_) > *limits_.seconds);
  }
  bool learning(int /*size*/) override {
    ++learned_clauses_;
    return false;
  }
  void learn(int /*lit*/) override {}

  std::optional<DratStream> drat_;
  CaDiCaL::Solver solver_;
  bool is_one_formula_ = false;
  int variables_ = 0;
  /// Our variables have the solver's own numbers up to here.
  int same_up_to_ = 0;
  std::vector<int> later_numbers_;
  std::vector<Lit> preferred_;
  std::uint64_t learned_clauses_ = 0;
  Clock::time_point start_;
  SolveLimits limits_;
};

}  // namespace

extern constinit const SolverLibrary cadical_library{
    .name = "cadical",
    .version = [] { return std::string(CaDiCaL::Solver::version()); },
    .defaults = defaults,
    .make = [](const SolverOptions& options) -> std::unique_ptr<Solver> {
      unset_variables("CADICAL_");  // they would override options behind the record's back
      return std::make_unique<CadicalSolver>(options);
    },
    .variation = variation};

}  // namespace amk
