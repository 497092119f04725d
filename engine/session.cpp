#include <amk/engine/native_integers.hpp>
#include <amk/engine/optimize/windows.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/renumber.hpp>
#include <amk/problems/stated_rows.hpp>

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

bool have_same_integers(const IntegerModel& a, const IntegerModel& b) {
  if (a.variables.size() != b.variables.size() || a.rows.size() != b.rows.size()) return false;
  if (!a.objective || !b.objective) return !a.objective && !b.objective;
  const auto same = [](IntTerm x, IntTerm y) {
    return x.coefficient == y.coefficient && x.variable == y.variable;
  };
  return std::ranges::equal(a.objective->terms, b.objective->terms, same) &&
         a.objective->constant == b.objective->constant;
}

bool have_same_costs(const Model& a, const Model& b) {
  return a.objective == b.objective && a.cost_sizes.soft_rows == b.cost_sizes.soft_rows;
}

/// Literals that give the reading this value, if the first so many or the heaviest that fit do.
std::vector<Lit> literals_for(Reading reading, Value value) {
  const Wide wanted = Wide{value} - reading.constant;
  std::vector<Lit> literals;
  for (int attempt = 0; attempt < 2; ++attempt) {
    Wide rest = wanted;
    for (const auto [weight, literal] : reading.terms) {
      const bool fits = attempt == 0 ? rest > 0 : rest >= weight;
      literals.push_back(fits ? literal : ~literal);
      rest -= fits ? weight : 0;
    }
    if (rest == 0) break;
    literals.clear();
    std::ranges::stable_sort(reading.terms, std::greater(), &WeightedLit::weight);
  }
  return literals;
}

}  // namespace

Session::Session(const Model& model, const Policy& policy, SolverSpec solver, Context context,
                 Use use)
    : first_(model),
      policy_(policy),
      spec_(std::move(solver)),
      context_(std::move(context)),
      use_(use),
      translation_(model,
                   use == Use::optimize_once ? FlatModel::Use::optimize : FlatModel::Use::solve,
                   use != Use::many, policy_, context_) {}

Lit Session::in_solver(Lit stated) const {
  if (use_ != Use::many) throw std::logic_error("this session is for one plain question");
  const int variable = stated.var().number();
  if (variable <= first_.variables) return stated;
  if (variable > stated_->variables) {
    throw InputError(
        fmt::format("the model has no variable {}: it has {}", variable, stated_->variables));
  }
  const int number = later_variables_[static_cast<std::size_t>(variable - first_.variables - 1)];
  return Lit(stated.negative() ? -number : number);
}

std::vector<Lit> Session::in_solver(std::span<const Lit> stated) const {
  std::vector<Lit> literals;
  for (const Lit literal : stated) literals.push_back(in_solver(literal));
  return literals;
}

std::vector<Lit> Session::in_solver(const Hint& hint) const {
  std::vector<Lit> literals = in_solver(hint.literals);
  for (const auto& [x, value] : hint.integers) {
    std::ranges::copy(literals_for(translation_.booleans().reading(x), value),
                      std::back_inserter(literals));
  }
  return literals;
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
  return *solver_;
}

void Session::load_rows(const Model& rows) {
  Model more;
  more.variables = rows.variables;
  append_rows(more, rows);
  if (!policy_.has_formula()) return solver_->load_natively(more);
  const Plan plan = make_plan(more, {}, policy_.for_any_count(), context_);
  require_within(plan.size, context_.max_literals);
  ClauseStore clauses;
  const int variables = context_.during(Phase::encode, [&] { return encode(plan, clauses); });
  solver_->load(clauses, variables);
}

bool Session::grow(const Model& later) {
  const bool has_new_costs = !have_same_costs(*stated_, later);
  if (!solver_ || !have_same_integers(stated_->integers, later.integers)) return false;
  if (has_new_costs && (later.top || later.bound || !later.integers.empty())) return false;
  Model rows = with_later_rows(later, stated_->row_counts());
  if (!has_new_costs) {
    rows.soft = {};
    std::erase_if(rows.general, [](const GeneralRow& row) { return row.weight.has_value(); });
    rows.objective.reset();
    rows.top = rows.bound = std::nullopt;
  }
  VariablePool pool(std::max(solver_->variables(), added_.variables));
  for (int number = stated_->variables; number < later.variables; ++number)
    later_variables_.push_back(Lit(pool.fresh()).dimacs());
  stated_ = &later;

  const FlatModel flat(rows, FlatModel::Use::optimize);
  const int helper_offset = pool.used() - later.variables;
  const Model placed =
      renumbered(flat.model(), flat.model().variables + helper_offset, [&](int number) {
        return number > later.variables ? number + helper_offset : in_solver(Lit(number)).dimacs();
      });
  load_rows(placed);
  append_rows(added_, placed);
  added_.variables = placed.variables;
  if (has_new_costs) added_.objective = placed.objective;
  return true;
}

Assignment Session::checked(const Assignment& values, std::span<const Lit> assumptions) const {
  Assignment restored = translation_.restore(values);
  if (stated_ != &first_) {
    Assignment grown(stated_->variables);
    for (const Lit variable : first_variables(stated_->variables)) {
      if (values[in_solver(variable)]) grown.make_true(variable);
    }
    grown.integers = std::move(restored.integers);
    if (const auto violation = find_violation(*stated_, restored = std::move(grown)))
      throw WrongAnswer("in the solver's model, " + *violation);
  }
  if (!std::ranges::all_of(assumptions, [&](Lit literal) { return restored[literal]; }))
    throw WrongAnswer("the solver's model breaks an assumption");
  return restored;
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
    std::vector<Lit> core = solver.solver().core();
    std::ranges::sort(core);
    if (std::erase_if(hinted, [&](Lit x) { return std::ranges::binary_search(core, x); }) == 0)
      break;
  }
  return std::nullopt;
}

Solution Session::solve(std::span<const Lit> assumptions, const Hint& hint,
                        std::optional<int> conflicts) {
  const std::vector<Lit> assumed = in_solver(assumptions);
  const std::vector<Lit> hinted = in_solver(hint);
  std::optional<Facts> facts;
  // The probe runs on the default solver. Any other is asked for its own answer.
  if (use_ == Use::solve_once && spec_.label() == SolverSpec().label()) {
    facts = translation_.simplify(true);
    if (const auto* const found = find_claim<Fact::Solution>(*facts))
      return {Answer::sat, checked(found->values, {})};
  }
  if (const auto near = follow(hinted, assumed)) return {Answer::sat, checked(*near, assumptions)};
  ObservedSolver& solver = loaded_solver(facts);
  if (!hinted.empty()) solver.solver().prefer(hinted);
  Solution found{solver.solve(conflicts, assumed)};
  if (found.answer == Answer::sat) found.values = checked(solver.model(), assumptions);
  if (found.answer == Answer::unsat && !assumed.empty()) {
    std::vector<Lit> core = solver.solver().core();
    std::ranges::sort(core);
    std::ranges::copy_if(assumptions, std::back_inserter(found.core),
                         [&](Lit x) { return std::ranges::binary_search(core, in_solver(x)); });
  }
  if (!hinted.empty()) solver.solver().prefer({});
  return found;
}

Optimum Session::optimize(std::span<const Lit> assumptions, const Hint& hint,
                          const OnProgress& on_progress) {
  const std::vector<Lit> assumed = in_solver(assumptions);
  // Local search and the relaxation read rows, not clauses, so they need all of them in one model.
  std::optional<Model> narrowed;
  if (use_ == Use::many) {
    narrowed = FlatModel(translation_.booleans().model(), FlatModel::Use::optimize).model();
    append_rows(*narrowed, added_);
    narrowed->variables = std::max(narrowed->variables, added_.variables);
    if (added_.objective) narrowed->objective = added_.objective;
    for (const Lit literal : assumed) narrowed->clauses.add(literal);
  }
  Optimum best = find_optimum(
      {.stated = *stated_,
       .model = narrowed ? *narrowed : translation_.model(),
       .policy = policy_,
       .solver = spec_,
       .context = context_,
       .loaded_solver = [&]() -> ObservedSolver& { return loaded_solver(); },
       .assumptions = narrowed ? std::optional(std::span(assumed)) : std::nullopt,
       .restore = [&](const Assignment& values) { return checked(values, assumptions); },
       .on_progress = on_progress,
       .start = follow(in_solver(hint), assumed)});
  if (best.answer() == Answer::unsat && !assumptions.empty()) {
    const Solution refuted = solve(assumptions);
    best.core = refuted.core;
    if (refuted.answer != Answer::unsat) best.core.assign(assumptions.begin(), assumptions.end());
  }
  return best;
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
  const Optimizer once = [&](const Model& part, const Context& within, const OnProgress& tell) {
    return Session(part, policy, solver, within, Session::Use::optimize_once)
        .optimize({}, {}, tell);
  };
  if (!solver.is_incremental()) return once(model, context, on_progress);
  return optimize_in_windows(model, context, on_progress, once);
}

}  // namespace amk
