#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/context.hpp>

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

  /// As a job's answer: `unknown` unless the question is settled.
  Answer answer() const;
};

/// Is told whenever a bound has moved, and whether by a better solution.
using OnProgress = std::function<void(const Optimum&, bool has_new_solution)>;

/// Finds a best solution and proves it so, or stops at the context's time limit. A model without
/// an objective costs 0. Throws as solve() does.
Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context = {}, const OnProgress& on_progress = nullptr);

}  // namespace amk
