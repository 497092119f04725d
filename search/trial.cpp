#include <amk/search/local/local_search.hpp>
#include <amk/search/relaxation/branch_and_cut.hpp>
#include <amk/search/trial.hpp>
#include <amk/solvers/solver_spec.hpp>

#include <algorithm>
#include <bit>

namespace amk {
namespace {

std::optional<Assignment> satisfy_in_turn(NormalRows rows, int variables) {
  Propagator values(rows, variables);
  if (values.is_refuted()) return std::nullopt;
  // Each conflict may cost as much as all rows together, so the effort is tied to their size.
  const std::uint64_t most_effort = values.take_effort();
  std::uint64_t effort = 0;
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.terms.size(); });
  for (const NormalRow& row : rows) {
    Weight missing = row.degree;
    for (const auto [weight, literal] : row.terms) missing -= values.is_true(literal) ? weight : 0;
    for (const auto [weight, literal] : row.terms) {
      if (missing <= 0) break;
      if (!values.is_free(literal)) continue;
      if (!values.assign(literal) && !values.assign(~literal)) return std::nullopt;
      effort += values.take_effort();
      if (effort > most_effort) return std::nullopt;
      missing -= values.is_true(literal) ? weight : 0;
    }
  }
  return values.assignment();
}

/// Then the relaxation has a solution, and shows nothing.
bool holds_at_one_half(const NormalRow& row) {
  Wide total = 0;
  for (const WeightedLit& term : row.terms) total += term.weight;
  return total >= Wide{2} * row.degree;
}

Trial try_tree(const Model& model, const Context& context, Work work, BranchAndCut::Goal goal) {
  const std::size_t terms = terms_in_sums(model) + model.clauses.literals();
  if (terms / context.tuning.per_conflict.copied_terms >= work) return {};
  const std::optional<NormalRows> rows = normal_rows(model, context.proof);
  const bool only_relaxes = goal == BranchAndCut::Goal::first_relaxation;
  if (!rows || (only_relaxes && std::ranges::all_of(*rows, holds_at_one_half))) return {};
  ObservedSolver idle(context, SolverSpec().make(), model.variables);
  Search search(idle, {}, 1,
                {.penalty = [](const Assignment&) { return Weight{0}; },
                 .below = [](Weight) { return Proof::Id{0}; }});
  BranchAndCut(*rows, model.variables, {}, context).run(search, work, goal);
  if (search.best()) return {Answer::sat, *search.best()};
  return {search.is_closed() ? Answer::unsat : Answer::unknown};
}

}  // namespace

Trial try_to_satisfy(const Model& model, const Context& context) {
  std::optional<NormalRows> rows = normal_rows(model, nullptr);
  if (!rows) return {};
  std::optional<Assignment> found = satisfy_in_turn(std::move(*rows), model.variables);
  const Objective none;
  const Tuning& tuning = context.tuning;
  if (!found) {
    found = LocalSearch(model, none, context.seed, tuning)
                .run(terms_in_sums(model) / tuning.local_search.terms_per_work, 0, 1);
  }
  return found ? Trial{Answer::sat, std::move(*found)} : Trial();
}

Trial try_branch_and_cut(const Model& model, const Context& context, Work work) {
  return try_tree(model, context, work, BranchAndCut::Goal::optimum);
}

Trial try_relaxation(const Model& model, const Context& context) {
  const Tuning::Trial& tuning = context.tuning.trial;
  const Work work = std::min(tuning.work_per_term * terms_in_sums(model), tuning.most_work);
  return try_tree(model, context, work, BranchAndCut::Goal::first_relaxation);
}

Trial try_solver_and_relaxation(const Model& model, ObservedSolver& solver) {
  const Context& context = solver.context();
  if (terms_in_sums(model) < context.tuning.trial.fewest_terms) return {};
  const Answer answer = solver.solve(context.tuning.trial.conflicts_first);
  if (answer == Answer::sat) return {answer, solver.model()};
  if (answer == Answer::unsat) return {answer};
  Trial relaxed = context.during(Phase::simplify, [&] { return try_relaxation(model, context); });
  if (relaxed.answer == Answer::unsat) context.say("trial: sums of rows leave no solution");
  return relaxed;
}

}  // namespace amk
