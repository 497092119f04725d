#include <amk/engine/optimize/subproblem.hpp>
#include <amk/engine/plan.hpp>
#include <amk/search/cores/core_search.hpp>
#include <amk/search/relaxation/branch_and_cut.hpp>
#include <amk/solvers/solver_spec.hpp>

namespace amk {
namespace {

Model model_of(const Subproblem& part) {
  Model model;
  model.variables = part.variables();
  for (const NormalRow& row : part.rows) {
    if (row.half == NormalRow::Half::second) continue;
    const bool is_equality = row.half == NormalRow::Half::first;
    add_plain(model, {row.terms, is_equality ? Relation::equal : Relation::at_least, row.degree},
              std::nullopt);
  }
  return model;
}

}  // namespace

Neighbourhoods::Outcome solve_subproblem(Search& whole, const Subproblem& part, Work work,
                                         bool by_relaxation) {
  if (part.paid >= whole.upper()) return {0, true};
  const Context context{.max_literals = whole.context().max_literals, .tuning = whole.tuning()};
  ObservedSolver solver(context, SolverSpec().make(), part.variables());
  Search::Hooks hooks;
  hooks.penalty = [&](const Assignment& values) {
    Weight penalty = 0;
    for (const auto [weight, literal] : part.objective) penalty += values[literal] ? weight : 0;
    return penalty;
  };
  hooks.progress = [&](Search&, const Assignment* solution) {
    if (solution != nullptr) whole.offer(part.whole(*solution));
  };
  if (by_relaxation) {
    Search search(solver, part.objective, whole.upper() - part.paid, hooks);
    BranchAndCut tree(part.rows, part.variables(), part.objective, context);
    return {tree.run(search, work), search.is_closed()};
  }

  const Model model = model_of(part);
  ClauseStore clauses;
  try {
    const Plan plan = make_plan(model, {}, Policy(), context);
    require_within(plan.size, context.max_literals);
    solver.load(clauses, encode(plan, clauses));
  } catch (const LimitError&) {
    return {work, false};
  }
  const auto loading = static_cast<Work>(static_cast<double>(clauses.clauses()) /
                                         context.tuning.per_conflict.loaded_clauses);
  Search search(solver, part.objective, whole.upper() - part.paid, hooks);
  const AtMostOneGroups groups(model);
  const Locality locality(model, part.objective, context.tuning.locality);
  RewrittenSum sum({part.objective}, search, groups, locality);
  sum.use_groups();
  CoreSearch(search, sum, context.tuning.probe.patience).run(work);
  return {2 * loading + search.work(), search.is_closed()};
}

}  // namespace amk
