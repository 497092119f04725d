#include <amk/engine/native_integers.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/renumber.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

void append_rows(Model& model, const Model& rows) {
  model.clauses.add_clauses(rows.clauses.words());
  for (std::size_t index = 0; index < rows.constraints.size(); ++index)
    model.constraints.add(rows.constraints[index]);
  for (std::size_t index = 0; index < rows.weighted.size(); ++index)
    model.weighted.add(rows.weighted[index]);
}

}  // namespace

Session::Session(const Model& model, const Policy& policy, SolverSpec solver, Context context,
                 Use use)
    : stated_(model),
      policy_(policy),
      spec_(std::move(solver)),
      context_(std::move(context)),
      use_(use),
      translation_(model,
                   use == Use::optimize_once ? FlatModel::Use::optimize : FlatModel::Use::solve,
                   use != Use::many, policy_, context_) {
  added_.variables = model.variables;
}

void Session::require_known(int variable) const {
  if (use_ != Use::many) throw std::logic_error("this session is for one plain question");
  if (variable <= stated_.variables) return;
  throw InputError(
      fmt::format("the model has no variable {}: it has {}", variable, stated_.variables));
}

ObservedSolver& Session::loaded_solver(const std::optional<Facts>& facts) {
  if (solver_) return *solver_;
  const Model& model = translation_.model();
  const Formulas formulas = use_ == Use::solve_once ? Formulas::one : Formulas::many;
  if (policy_.has_formula()) {
    const Plan plan = translation_.plan(facts ? *facts : translation_.simplify());
    translation_.load(plan, solver_.emplace(context_, spec_.make(formulas), model.variables));
  } else {
    solver_.emplace(context_, spec_.make_native(formulas), model.variables).load_natively(model);
  }
  if (use_ == Use::many) load_rows(added_);
  return *solver_;
}

void Session::load_rows(const Model& rows) {
  Model more;
  more.variables = solver_->variables();
  append_rows(more, rows);
  if (!policy_.has_formula()) return solver_->load_natively(more);
  const Plan plan = make_plan(more, {}, policy_.for_any_count(), context_);
  require_within(plan.size, context_.max_literals);
  ClauseStore clauses;
  const int variables = context_.during(Phase::encode, [&] { return encode(plan, clauses); });
  solver_->load(clauses, variables);
}

void Session::add(const Model& rows) {
  renumbered(rows, 0, [&](int variable) {
    require_known(variable);
    return variable;
  });
  if (solver_) load_rows(rows);
  append_rows(added_, rows);
}

Assignment Session::checked(const Assignment& values, std::span<const Lit> assumptions) const {
  Assignment restored = translation_.restore(values);
  if (find_violation(added_, restored) ||
      !std::ranges::all_of(assumptions, [&](Lit literal) { return restored[literal]; })) {
    throw WrongAnswer("the solver's model breaks an added row or an assumption");
  }
  return restored;
}

Solution Session::solve(std::span<const Lit> assumptions) {
  for (const Lit literal : assumptions) require_known(literal.var().number());
  std::optional<Facts> facts;
  // The probe runs on the default solver. Any other is asked for its own answer.
  if (use_ == Use::solve_once && spec_.label() == SolverSpec().label()) {
    facts = translation_.simplify(true);
    if (const auto* const found = find_claim<Fact::Solution>(*facts))
      return {Answer::sat, checked(found->values, {})};
  }
  ObservedSolver& solver = loaded_solver(facts);
  const Answer answer = solver.solve(std::nullopt, assumptions);
  if (answer == Answer::sat) return {answer, checked(last_ = solver.model(), assumptions)};
  if (answer == Answer::unknown || assumptions.empty()) return {answer};
  return {answer, Assignment(), solver.solver().core()};
}

void Session::exclude_last_solution() {
  require_known(0);
  const IntegerModel& integers = stated_.integers;
  std::vector<Lit> differences = first_variables(integers.shown ? 0 : stated_.variables);
  const auto add = [&](Int x) {
    for (const WeightedLit term : translation_.booleans().reading(x).terms)
      differences.push_back(term.literal);
  };
  if (integers.shown) {
    for (const ShownInteger& one : *integers.shown) add(one.variable);
  } else {
    for (std::size_t index = 0; index < integers.variables.size(); ++index)
      add(static_cast<Int>(index));
  }
  for (Lit& literal : differences) literal = last_[literal] ? ~literal : literal;
  ClauseStore clause;
  clause.add(differences);
  solver_->load(clause, solver_->variables());
}

Optimum Session::optimize(std::span<const Lit> assumptions, const OnProgress& on_progress) {
  // Local search and the relaxation read rows, not clauses, so they need all of them in one model.
  std::optional<Model> narrowed;
  if (use_ == Use::many)
    append_rows(narrowed.emplace(
                    FlatModel(translation_.booleans().model(), FlatModel::Use::optimize).model()),
                added_);
  for (const Lit literal : assumptions) {
    require_known(literal.var().number());
    narrowed->clauses.add(literal);
  }
  return find_optimum(
      {.stated = stated_,
       .model = narrowed ? *narrowed : translation_.model(),
       .policy = policy_,
       .solver = spec_,
       .context = context_,
       .loaded_solver = [&]() -> ObservedSolver& { return loaded_solver(); },
       .assumptions = narrowed ? std::optional(assumptions) : std::nullopt,
       .restore = [&](const Assignment& values) { return checked(values, assumptions); },
       .on_progress = on_progress});
}

Solution solve(const Model& model, const Policy& policy, const SolverSpec& solver,
               const Context& context) {
  if (policy.native && !model.integers.empty()) {
    policy.require_fit(model);
    Optimum found = solve_with_native_integers(model, false, solver, context);
    return {found.answer(), std::move(found.values)};
  }
  return Session(model, policy, solver, context, Session::Use::solve_once).solve();
}

Optimum optimize(const Model& model, const Policy& policy, const SolverSpec& solver,
                 const Context& context, const OnProgress& on_progress) {
  if (policy.native && !model.integers.empty()) {
    policy.require_fit(model);
    return solve_with_native_integers(model, true, solver, context, on_progress);
  }
  return Session(model, policy, solver, context, Session::Use::optimize_once)
      .optimize({}, on_progress);
}

}  // namespace amk
