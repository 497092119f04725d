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

/// Values to try first. They need not be whole, or part of any solution.
struct Hint {
  struct Integer {
    Int variable;
    Value value;
  };

  std::vector<Lit> literals;
  std::vector<Integer> integers = {};

  bool empty() const { return literals.empty() && integers.empty(); }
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

  /// Borrows a later state of the model in its place, with more rows or variables or another
  /// objective. The first state must stay alive too. After false the session is of no more use, as
  /// where the integers' objective or the meaning of a bound has changed.
  bool grow(const Model& later);
  /// Assumptions are taken as true for this call only. With `conflicts` it may give up.
  Solution solve(std::span<const Lit> assumptions = {}, const Hint& hint = {},
                 std::optional<int> conflicts = std::nullopt);
  /// Finds a best solution and proves it so, or stops at the context's time limit. A model without
  /// an objective costs 0.
  Optimum optimize(std::span<const Lit> assumptions = {}, const Hint& hint = {},
                   const OnProgress& on_progress = nullptr);

 private:
  ObservedSolver& loaded_solver(const std::optional<Facts>& facts = std::nullopt);
  std::vector<Lit> in_solver(std::span<const Lit> stated);
  std::vector<Lit> in_solver(const Hint& hint);
  bool shares() const { return context_.exchange != nullptr && spec_.is_incremental(); }
  Model& rows_to_optimize();
  std::optional<Assignment> follow(std::vector<Lit> hinted, std::span<const Lit> assumed);
  Assignment checked(const Assignment& values, std::span<const Lit> assumptions) const;
  Solution certified(Solution found) const;
  void require_known(std::span<const Lit> stated) const;
  Optimum ask_natively(std::span<const Lit> assumptions, bool optimizes,
                       const OnProgress& on_progress = nullptr) const;

  const Model& first_;
  Policy policy_;
  SolverSpec spec_;
  Context context_;
  Use use_;
  /// None under Native with integers: Z3 then gets the stated model, anew for each question.
  std::optional<Translation> translation_;
  /// Local search and the relaxation read rows, not clauses, so they need all that grow() has
  /// brought in one model with the first. It is made when it is first needed.
  std::optional<Model> all_rows_;
  std::optional<ObservedSolver> solver_;
};

/// Sessions of one question.
Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context = {});
Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context = {}, const OnProgress& on_progress = nullptr);

}  // namespace amk
