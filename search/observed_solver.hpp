#pragma once

#include <amk/problems/model.hpp>
#include <amk/search/context.hpp>

namespace amk {

NativeSum to_native(const WeightedConstraint& constraint);

/// One solver at work. Every formula that amk solves is loaded and solved here, so that limits,
/// phases and counters mean the same for all of them.
class ObservedSolver {
 public:
  /// The variables 1..inputs are the problem's own.
  ObservedSolver(const Context& context, std::shared_ptr<Solver> solver, int inputs);

  /// Adds clauses over the variables 1..variables.
  void load(const ClauseStore& clauses, int variables);
  /// Hands over the whole model with its constraints unencoded.
  void load_natively(const Model& model);
  void load_terms(std::vector<const z3::expr*> terms);

  /// `unknown` means that the time or the budget of conflicts ran out.
  Answer solve(std::optional<int> conflicts = std::nullopt, std::span<const Lit> assumptions = {});
  /// After `sat`.
  Assignment model() { return solver_->model(); }
  /// For cores and hints. Loading and solving go through this class.
  Solver& solver() { return *solver_; }
  int inputs() const { return inputs_; }
  int variables() const { return inputs_ + static_cast<int>(loaded_.aux_vars); }
  const Context& context() const { return context_; }
  std::uint64_t conflicts() const { return conflicts_; }
  const FormulaSize& loaded() const { return loaded_; }

 private:
  const Context& context_;
  std::shared_ptr<Solver> solver_;
  int inputs_;
  FormulaSize loaded_;
  std::uint64_t conflicts_ = 0;
};

}  // namespace amk
