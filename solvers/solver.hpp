#pragma once

#include <amk/cnf/assignment.hpp>
#include <amk/cnf/clause_store.hpp>

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace z3 {
class expr;
}

namespace amk {

enum class Answer { sat, unsat, unknown };

/// Solvers may overrun these a little. Hard limits are the worker process's job.
struct SolveLimits {
  std::optional<double> seconds = std::nullopt;
  std::optional<int> conflicts = std::nullopt;
};

/// What a solver cannot tell is absent.
struct Effort {
  std::optional<std::uint64_t> conflicts = std::nullopt;
  std::optional<std::uint64_t> decisions = std::nullopt;
  std::optional<std::uint64_t> propagations = std::nullopt;
};

/// The weights of some loaded literals that are true add up to between `at_least` and `at_most`, if
/// the guard is true.
struct NativeSum {
  std::vector<Lit> literals;
  std::int64_t at_least;
  std::int64_t at_most;
  std::optional<Lit> guard;
  /// Empty if all are 1.
  std::vector<std::int64_t> weights = {};
};

using OnModel = std::function<void(const Assignment&)>;
using SolverOptions = std::map<std::string, std::string>;

/// The solver broke down, or gave output that is no answer.
struct SolverError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The solver stopped at a limit of its own, which the user gave it.
struct SolverGaveUp : SolverError {
  using SolverError::SolverError;
};

class Solver {
 public:
  virtual ~Solver() = default;

  /// Before loading: promises no assumptions, and no loading after the first solve(). Z3 eliminates
  /// variables only then.
  virtual void expect_one_formula() {}
  /// Before loading, and after that promise if it is made: derives all that it learns in the proof,
  /// which must hold each clause that is loaded.
  virtual void certify_in(Proof& /*proof*/) { throw SolverError("writes no proof"); }
  /// Adds clauses over the variables 1..variables. May be called again after solve().
  virtual void load(const ClauseStore& clauses, int variables) = 0;
  /// For a solver from SolverSpec::make_native(). The list may be left changed.
  virtual void load_sums(std::vector<NativeSum>& /*sums*/) { throw SolverError("takes no sums"); }
  /// For an SMT solver: assertions made in its own context.
  virtual void load_terms(std::vector<const z3::expr*>& /*terms*/) {
    throw SolverError("takes no terms");
  }
  /// For a solver from SolverSpec::make_optimizer(): solve() then gives a model with the least sum,
  /// and shows `found` those on the way.
  virtual void minimize(const NativeSum& /*objective*/, const OnModel& /*found*/) {
    throw SolverError("takes no objective");
  }

  /// Says that later clauses or assumptions will use these loaded literals.
  virtual void keep(std::span<const Lit> /*literals*/) {}
  /// Suggests values to try first, in place of the last suggestion. A solver may ignore them.
  virtual void prefer(std::span<const Lit> /*literals*/) {}

  /// Limits each later solve(). A call of its own, as it can cost more than a small formula does.
  virtual void set_limits(const SolveLimits& limits) = 0;
  /// Takes the assumptions, which are loaded literals, as true for this call. `unknown` means that
  /// a limit was reached. Running out of memory throws std::bad_alloc.
  virtual Answer solve(std::span<const Lit> assumptions) = 0;
  /// After `unsat` under these assumptions: some that cannot all be true, in their order.
  virtual std::vector<Lit> core(std::vector<Lit> assumptions) { return assumptions; }
  /// After `sat`: a value for every loaded variable.
  virtual Assignment model() = 0;
  /// Whether it has found that the clauses imply this loaded literal.
  virtual bool has_fixed(Lit /*literal*/) { return false; }
  /// Over all calls of solve() so far.
  virtual Effort effort() = 0;
};

}  // namespace amk
