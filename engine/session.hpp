#pragma once

#include <amk/engine/optimize/optimize.hpp>
#include <amk/engine/translation.hpp>

namespace amk {

struct Solution {
  Answer answer = Answer::unknown;
  /// After `sat`: values that have passed the check against the model.
  Assignment values = Assignment();
  /// After `unsat`: assumptions that cannot all be true. None if the rows alone have no solution.
  std::vector<Lit> core = {};
};

/// One solver that stays alive, with a model's formula and all that it has learned.
///
/// A call throws WrongAnswer if the solver's solution breaks the model, LimitError if the formula
/// is too large, and InputError for a variable that the model does not have.
class Session {
 public:
  /// A session for one question may simplify more: its solver need keep nothing for later.
  enum class Use { many, solve_once, optimize_once };

  /// Borrows the model. The formula is built by the first question.
  Session(const Model& model, const Policy& policy, SolverSpec solver, Context context = {},
          Use use = Use::many);
  Session(const Session&) = delete;

  /// From now on the plain rows of `rows`, over the model's variables, must hold too.
  void add(const Model& rows);
  /// Assumptions are taken as true for this call only.
  Solution solve(std::span<const Lit> assumptions = {});
  /// After `sat`: solve() gives no other solution that agrees with this one on all that is shown.
  void exclude_last_solution();
  /// Finds a best solution and proves it so, or stops at the context's time limit. A model without
  /// an objective costs 0.
  Optimum optimize(std::span<const Lit> assumptions = {}, const OnProgress& on_progress = nullptr);

 private:
  void require_known(int variable) const;
  ObservedSolver& loaded_solver(const std::optional<Facts>& facts = std::nullopt);
  void load_rows(const Model& rows);
  Assignment checked(const Assignment& values, std::span<const Lit> assumptions) const;

  const Model& stated_;
  Policy policy_;
  SolverSpec spec_;
  Context context_;
  Use use_;
  Translation translation_;
  Model added_;
  /// As the solver gave it.
  Assignment last_;
  std::optional<ObservedSolver> solver_;
};

/// Sessions of one question.
Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context = {});
Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context = {}, const OnProgress& on_progress = nullptr);

}  // namespace amk
