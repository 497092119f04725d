#include <amk/engine/native/native_integers.hpp>
#include <amk/engine/optimize/windows.hpp>
#include <amk/engine/proof/certificate.hpp>
#include <amk/engine/session.hpp>
#include <amk/engine/sharing.hpp>
#include <amk/search/trial.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void append_rows(Model& model, const Model& rows) {
  model.clauses.add_clauses(rows.clauses.words());
  for (const Constraint row : rows.constraints) model.constraints.add(row);
  for (const WeightedConstraint row : rows.weighted) model.weighted.add(row);
}

}  // namespace

Session::Session(const Model& model, const Policy& policy, SolverSpec solver, Context context,
                 Use use)
    : first_(model),
      policy_(policy),
      spec_(std::move(solver)),
      context_(std::move(context)),
      use_(use) {
  if (policy.native && !model.integers.empty()) return;
  // Later rows need the integers' literals under the solver's numbers.
  const bool may_pack = use != Use::many || model.integers.empty();
  translation_.emplace(model,
                       use == Use::optimize_once ? FlatModel::Use::optimize : FlatModel::Use::solve,
                       may_pack, policy_, context_);
}

void Session::require_known(std::span<const Lit> stated) const {
  const int variables = (translation_ ? translation_->stated() : first_).variables;
  for (const Lit literal : stated) {
    if (use_ != Use::many) throw std::logic_error("this session is for one plain question");
    if (literal.var().number() <= variables) continue;
    throw InputError(
        fmt::format("the model has no variable {}: it has {}", literal.var().number(), variables));
  }
}

std::vector<Lit> Session::in_solver(std::span<const Lit> stated) {
  require_known(stated);
  std::vector<Lit> literals;
  for (const Lit literal : stated) {
    if (!translation_->find(literal)) {
      VariablePool pool(loaded_solver().variables());
      translation_->place(literal, pool);
      solver_->load({}, pool.used());
    }
    literals.push_back(*translation_->find(literal));
  }
  return literals;
}

std::vector<Lit> Session::in_solver(const Hint& hint) {
  require_known(hint.literals);
  // A variable that the formula lacks is false as it is.
  std::vector<Lit> literals = hint.literals;
  std::erase_if(literals, [&](Lit x) { return x.negative() && !translation_->find(x); });
  literals = in_solver(literals);
  for (const auto& [x, value] : hint.integers)
    std::ranges::copy(translation_->literals_for(x, value), std::back_inserter(literals));
  return literals;
}

ObservedSolver& Session::loaded_solver(const std::optional<Facts>& facts) {
  if (solver_) return *solver_;
  const Model& model = translation_->model();
  const Formulas formulas = use_ == Use::solve_once && !shares() ? Formulas::one : Formulas::many;
  if (policy_.has_formula()) {
    const Plan plan = translation_->plan(facts ? *facts : translation_->simplify());
    translation_->load(plan, solver_.emplace(context_, spec_.make(formulas), model.variables));
  } else {
    solver_.emplace(context_, spec_.make_native(formulas), model.variables).load_natively(model);
  }
  return *solver_;
}

Model& Session::rows_to_optimize() {
  return all_rows_ ? *all_rows_ : all_rows_.emplace(translation_->model_to_optimize());
}

bool Session::grow(const Model& later) {
  if (!solver_) return false;
  const std::optional<Model> rows = translation_->grow(later, solver_->variables());
  if (!rows) return false;
  translation_->load_rows(*rows, *solver_);
  Model& all = rows_to_optimize();
  append_rows(all, *rows);
  all.variables = rows->variables;
  if (rows->objective) all.objective = rows->objective;
  return true;
}

Assignment Session::checked(const Assignment& values, std::span<const Lit> assumptions) const {
  Assignment restored = translation_->restore(values);
  if (!std::ranges::all_of(assumptions, [&](Lit literal) { return restored[literal]; }))
    throw WrongAnswer("the solver's model breaks an assumption");
  if (context_.certificate != nullptr) context_.certificate->tell_solution(values);
  return restored;
}

Solution Session::certified(Solution found) const {
  if (context_.certificate != nullptr && found.answer == Answer::unsat)
    context_.certificate->tell_refuted();
  return found;
}

Optimum Session::ask_natively(std::span<const Lit> assumptions, bool optimizes,
                              const OnProgress& on_progress) const {
  require_known(assumptions);
  policy_.require_fit(first_);
  Model narrowed = first_;
  for (const Lit literal : assumptions) narrowed.add_clause({&literal, 1});
  Optimum found = solve_with_native_integers(narrowed, optimizes, spec_, context_, on_progress);
  if (found.answer() == Answer::unsat) found.core.assign(assumptions.begin(), assumptions.end());
  return found;
}

/// A solution near the hint, if one is quickly found.
std::optional<Assignment> Session::follow(std::vector<Lit> hinted, std::span<const Lit> assumed) {
  const Tuning::Questions& tuning = context_.tuning.questions;
  for (int tries = 0; tries < tuning.hint_tries && !hinted.empty(); ++tries) {
    ObservedSolver& solver = loaded_solver();
    std::vector<Lit> literals(assumed.begin(), assumed.end());
    literals.insert(literals.end(), hinted.begin(), hinted.end());
    const Answer answer = solver.solve(tuning.quick_conflicts, literals);
    if (answer == Answer::sat) return solver.model();
    if (answer == Answer::unknown) break;
    std::vector<Lit> core = solver.solver().core(literals);
    std::ranges::sort(core);
    if (std::erase_if(hinted, [&](Lit x) { return std::ranges::binary_search(core, x); }) == 0)
      break;
  }
  return std::nullopt;
}

Solution Session::solve(std::span<const Lit> assumptions, const Hint& hint,
                        std::optional<int> conflicts) {
  if (!translation_) {
    Optimum found = ask_natively(assumptions, false);
    return {found.answer(), std::move(found.values), std::move(found.core)};
  }
  const std::vector<Lit> assumed = in_solver(assumptions);
  const std::vector<Lit> hinted = in_solver(hint);
  std::optional<Facts> facts;
  // The probe runs on the default solver. Any other is asked for its own answer.
  if (use_ == Use::solve_once && spec_.label() == SolverSpec().label()) {
    facts = translation_->simplify(true);
    if (find_claim<Fact::NoSolution>(*facts) != nullptr) return certified({Answer::unsat});
    if (const auto* const found = find_claim<Fact::Solution>(*facts))
      return {Answer::sat, checked(found->values, {})};
  }
  if (const auto near = follow(hinted, assumed)) return {Answer::sat, checked(*near, assumptions)};
  ObservedSolver& solver = loaded_solver(facts);
  if (!hinted.empty()) solver.solver().prefer(hinted);
  if (facts && policy_.simplifies()) {
    const Trial early = try_solver_and_relaxation(translation_->model(), solver);
    if (early.answer == Answer::sat) return {Answer::sat, checked(early.values, {})};
    if (early.answer == Answer::unsat) return certified({Answer::unsat});
  }
  Solution found{shares() ? Sharing(*translation_, solver).solve(assumed)
                          : solver.solve(conflicts, assumed)};
  if (found.answer == Answer::sat) found.values = checked(solver.model(), assumptions);
  if (found.answer == Answer::unsat && !assumed.empty()) {
    std::vector<Lit> core = solver.solver().core(assumed);
    std::ranges::sort(core);
    std::ranges::copy_if(assumptions, std::back_inserter(found.core), [&](Lit x) {
      return std::ranges::binary_search(core, *translation_->find(x));
    });
  }
  if (!hinted.empty()) solver.solver().prefer({});
  return certified(std::move(found));
}

Optimum Session::optimize(std::span<const Lit> assumptions, const Hint& hint,
                          const OnProgress& on_progress) {
  if (!translation_) return ask_natively(assumptions, true, on_progress);
  const std::vector<Lit> assumed = in_solver(assumptions);
  const Model& rows = use_ == Use::many ? rows_to_optimize() : translation_->model();
  std::optional<Model> narrowed;
  if (!assumed.empty()) narrowed = rows;
  for (const Lit literal : assumed) {
    narrowed->clauses.add(literal);
    narrowed->variables = std::max(narrowed->variables, literal.var().number());
  }
  std::optional<Sharing> sharing;
  const auto solve_and_share = [&](Search& search, std::span<const Lit> literals, Work until) {
    if (!sharing) sharing.emplace(*translation_, *solver_);
    return sharing->solve(search, *rows.objective, literals, until);
  };
  Optimum best = find_optimum(
      {.stated = translation_->stated(),
       .model = narrowed ? *narrowed : rows,
       .policy = policy_,
       .solver = spec_,
       .context = context_,
       .loaded_solver = [&]() -> ObservedSolver& { return loaded_solver(); },
       .assumptions = use_ == Use::many ? std::optional(std::span(assumed)) : std::nullopt,
       .restore = [&](const Assignment& values) { return checked(values, assumptions); },
       .on_progress = on_progress,
       .start = follow(in_solver(hint), assumed),
       .solve = shares() && rows.objective ? std::function(solve_and_share) : nullptr});
  if (best.answer() == Answer::unsat && !assumptions.empty()) {
    const Solution refuted = solve(assumptions);
    best.core = refuted.core;
    if (refuted.answer != Answer::unsat) best.core.assign(assumptions.begin(), assumptions.end());
  }
  return best;
}

Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context) {
  return Session(model, policy, solver, context, Session::Use::solve_once).solve();
}

Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context, const OnProgress& on_progress) {
  const Optimizer once = [&](const Model& part, const Context& within, const OnProgress& tell) {
    return Session(part, policy, solver, within, Session::Use::optimize_once)
        .optimize({}, {}, tell);
  };
  // A proof speaks of one flat model.
  if (!solver.is_incremental() || policy.native || context.certificate != nullptr)
    return once(model, context, on_progress);
  return optimize_in_windows(model, context, on_progress, once);
}

}  // namespace amk
