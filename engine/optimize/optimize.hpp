#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// Where an optimisation stands. Costs have the model's own sign.
struct Optimum {
  enum class Status { unknown, satisfiable, optimal, unsatisfiable };

  Status status = Status::unknown;
  /// Of the best solution, computed from its values.
  std::optional<Weight> cost = std::nullopt;
  /// No solution is better than this.
  Weight bound = 0;
  /// They have passed the check against the model.
  Assignment values = Assignment();
  /// If there is no solution: assumptions that cannot all be true.
  std::vector<Lit> core = {};

  /// As a job's answer: `unknown` unless the question is settled.
  Answer answer() const;
};

/// Is told whenever a bound has moved, and whether by a better solution.
using OnProgress = std::function<void(const Optimum&, bool has_new_solution)>;

/// What a Session hands to the optimiser.
struct OptimumQuestion {
  const Model& stated;
  /// Flat, with any assumptions as unit clauses.
  const Model& model;
  const Policy& policy;
  const SolverSpec& solver;
  const Context& context;
  /// Called only if local search has not settled the question first.
  std::function<ObservedSolver&()> loaded_solver;
  /// None if the solver is not needed afterwards, and may keep clauses that rule out solutions.
  std::optional<std::span<const Lit>> assumptions;
  /// Gives a solution of `model` as a checked one of `stated`.
  std::function<Assignment(const Assignment&)> restore;
  OnProgress on_progress;
  /// A solution of `model` to start from.
  std::optional<Assignment> start = std::nullopt;
  /// For Search::Hooks::solve.
  decltype(Search::Hooks::solve) solve = nullptr;
};

Optimum find_optimum(const OptimumQuestion& question);

class Ranking;
/// The same search, for the ranking's solutions. Returns what enumerate() does.
Answer rank(const OptimumQuestion& question, Ranking& ranking);

}  // namespace amk
