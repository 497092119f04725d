#include <amk/engine/explain.hpp>
#include <amk/engine/session.hpp>
#include <amk/problems/integer/tighten.hpp>
#include <amk/problems/unit_weights.hpp>
#include <amk/search/relaxation/prices.hpp>

#include <algorithm>
#include <set>

namespace amk {
namespace {

/// In a model that has a switch for each row, the switches come after `variables`.
Lit switch_of(std::size_t row, int variables) { return Var(variables + 1 + static_cast<int>(row)); }

/// Which of the `hard` rows of a stated model a row of its flat one comes from, if any.
std::optional<std::size_t> number_among(const RowNumbers& hard, const Model& stated,
                                        const FlatModel& flat, Row row) {
  const std::optional<RowId> id = flat.origin(row);
  if (!id) return std::nullopt;
  const std::size_t number = stated_number(stated, static_cast<std::size_t>(*id));
  return std::ranges::binary_search(hard, number) ? std::optional(number) : std::nullopt;
}

/// The flat model in which each of the hard `rows` holds only if its switch is true.
Model with_switches(const Model& stated, const FlatModel& flat, const RowNumbers& rows) {
  const Model& plain = flat.model();
  Model switched;
  VariablePool pool(plain.variables);
  pool.fresh_block(rows.empty() ? 0 : rows.back() + 1);
  const auto switch_for = [&](Row row) -> std::optional<Lit> {
    const auto number = number_among(rows, stated, flat, row);
    return number ? std::optional(switch_of(*number, plain.variables)) : std::nullopt;
  };
  std::size_t place = 0;
  plain.clauses.for_each_clause([&](std::span<const std::int32_t> words) {
    std::vector<Lit> clause(words.begin(), words.end());
    if (const auto on = switch_for({Row::Kind::clause, place++})) clause.push_back(~*on);
    switched.clauses.add(clause);
  });
  const auto copy = [&](Row::Kind kind, const auto& from, auto& to) {
    for (std::size_t index = 0; index < from.size(); ++index) {
      auto constraint = from[index];
      const std::optional<Lit> on = switch_for({kind, index});
      if (on && constraint.guard) {
        const Lit both = pool.fresh();
        switched.clauses.add(~*on, ~*constraint.guard, both);
        constraint.guard = both;
      } else if (on) {
        constraint.guard = on;
      }
      to.add(constraint);
    }
  };
  copy(Row::Kind::constraint, plain.constraints, switched.constraints);
  copy(Row::Kind::weighted, plain.weighted, switched.weighted);
  switched.variables = pool.used();
  return switched;
}

RowNumbers without(const RowNumbers& rows, std::span<const std::size_t> others) {
  RowNumbers rest;
  std::ranges::set_difference(rows, others, std::back_inserter(rest));
  return rest;
}

/// Gives bounds to the integers that the rows leave without. False if there are none such.
bool confine_unbounded(Model& whole, Value reach) {
  IntegerModel& model = whole.integers;
  std::optional<std::vector<Domain>> domains;
  const auto are_bounded = [&] {
    domains = tightened_domains(model);
    return !domains || std::ranges::all_of(*domains, &Domain::is_bounded);
  };
  if (are_bounded()) return false;
  if (const auto& goal = model.objective; goal && whole.bound) {
    // The bound on the cost implies one on its integer part, which may be all that is missing.
    const Wide room = Wide{*whole.bound} - whole.objective->best_cost - goal->constant;
    if (-max_value <= room && room <= max_value) {
      model.add(LinearRow{goal->terms, goal->maximize ? Relation::at_least : Relation::at_most,
                          static_cast<Value>(room)});
    }
    if (are_bounded()) return false;
  }
  for (std::size_t index = 0; index < domains->size(); ++index) {
    const Domain& domain = (*domains)[index];
    if (domain.is_bounded()) continue;
    const Wide near = std::clamp<Value>(0, domain.min(), domain.max());
    model.variables[index].domain = domain & Domain(near - reach, near + reach);
  }
  return true;
}

/// The search takes every variable as whole, which some are only while their equalities hold. This
/// adds those that a conflict's own variables need, and theirs in turn.
RowNumbers with_equalities(const Model& model, const RowNumbers& conflict) {
  std::vector<std::uint64_t> waiting;
  for (const std::size_t row : conflict) waiting.push_back(source_of(model, row).line);
  // The objective, or a row that is not from the file, may have any variable.
  if (model.bound || std::ranges::count(waiting, 0U) > 0) {
    for (const WholeBy one : model.whole_by) waiting.push_back(one.line);
    waiting.erase(std::unique(waiting.begin(), waiting.end()), waiting.end());
  }
  waiting.push_back(0);
  std::set<std::uint64_t> needed;
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    for (const WholeBy one :
         std::ranges::equal_range(model.whole_by, waiting[next], {}, &WholeBy::line)) {
      if (needed.insert(one.equality_line).second) waiting.push_back(one.equality_line);
    }
  }
  RowNumbers rows = hard_rows(model);
  std::erase_if(rows, [&](std::size_t row) {
    return !needed.contains(source_of(model, row).line) &&
           !std::ranges::binary_search(conflict, row);
  });
  return rows;
}

class Explainer {
 public:
  using Tell = std::function<void(const Explanation&)>;

  Explainer(const Model& model, const Policy& policy, const SolverSpec& solver,
            const Context& context)
      : model_(model), policy_(policy), solver_(solver), context_(context) {
    if (!model.integers.empty()) return;
    switched_ = with_switches(model, flat_.emplace(model, FlatModel::Use::solve), all_);
    if (!solver.is_incremental()) return;
    // No fact may be used once a row that it rests on is switched off.
    Policy without_facts = policy;
    without_facts.simplify = false;
    session_.emplace(switched_, without_facts, solver, context);
  }

  Answer run(Explain side, const Tell& tell) {
    RowNumbers rows = all_;
    const Answer answer = check(rows);
    if (answer == Answer::sat) {
      if (const auto violation = find_violation(model_, values_)) throw WrongAnswer(*violation);
      tell({.solution = values_});
    }
    if (answer != Answer::unsat) return answer;
    if (side == Explain::conflict) {
      shrink(rows, tell);
    } else if (flat_) {
      drop_by_optimizing(rows, tell);
    } else {
      drop_by_hitting_sets(rows, tell);
    }
    return context_.out_of_time() ? Answer::unknown : answer;
  }

 private:
  Lit on(std::size_t row) const { return switch_of(row, flat_->model().variables); }

  /// Whether the rows can hold together. If not, it may narrow them down to some that cannot.
  Answer check(RowNumbers& rows) {
    if (session_) {
      const Answer answer = check_by_switches(rows, context_.tuning.questions.quick_conflicts);
      if (answer != Answer::unknown) return answer;
    }
    if (context_.out_of_time()) return Answer::unknown;
    if (flat_ && is_refuted_by_relaxation(rows)) return Answer::unsat;
    // A bound on the cost is worth the passes, which learn about just these rows.
    if (session_ && !flat_->model().bound_row) return check_by_switches(rows, std::nullopt);
    Model part = with_hard_rows(model_, rows);
    const bool is_confined =
        rows.size() < all_.size() && confine_unbounded(part, context_.tuning.questions.reach);
    Solution found = solve(part, policy_, solver_, context_);
    values_ = std::move(found.values);
    return is_confined && found.answer == Answer::unsat ? Answer::unknown : found.answer;
  }

  Answer check_by_switches(RowNumbers& rows, std::optional<int> conflicts) {
    std::vector<Lit> switches;
    for (const std::size_t row : rows) switches.push_back(on(row));
    Solution found = session_->solve(switches, {}, conflicts);
    if (found.answer == Answer::sat) values_ = flat_->restore(found.values);
    if (found.answer != Answer::unsat) return found.answer;
    std::ranges::sort(found.core);
    std::erase_if(
        rows, [&](std::size_t row) { return !std::ranges::binary_search(found.core, on(row)); });
    return Answer::unsat;
  }

  /// Too few people for the shifts is a sum of rows, which clause learning does not find.
  bool is_refuted_by_relaxation(RowNumbers& rows) const {
    const auto number_of = [&](Row row) { return number_among(all_, model_, *flat_, row); };
    const auto is_wanted = [&](Row row, const NormalRow&) {
      const auto number = number_of(row);
      return !number || std::ranges::binary_search(rows, *number);
    };
    const Tuning& tuning = context_.tuning;
    const auto prices = find_prices(
        flat_->model(), {{}, is_wanted, tuning.relaxation.effort_for(rows.size())}, tuning);
    if (!prices || prices->bound.floor <= 0) return false;
    std::set<std::size_t> used;
    for (const auto& priced : prices->rows) {
      if (const auto number = number_of(priced.origin)) used.insert(*number);
    }
    rows.assign(used.begin(), used.end());
    return true;
  }

  /// Tries to do without the last rows not yet found needed: twice as many after a success, and
  /// half as many after a failure.
  void shrink(RowNumbers& rows, const Tell& tell) {
    tell({rows});
    bool is_minimal = true;
    std::size_t step = 1;
    for (std::size_t untried_below = SIZE_MAX; !context_.out_of_time();) {
      const std::span untried(rows.begin(), std::ranges::lower_bound(rows, untried_below));
      if (untried.empty()) return tell({rows, is_minimal});
      step = std::min(step, untried.size());
      RowNumbers rest = without(rows, untried.last(step));
      const Answer answer = check(rest);
      if (answer == Answer::unsat) {
        rows = std::move(rest);
        tell({rows});
        step *= 2;
      } else if (step > 1) {
        step /= 2;
      } else {
        untried_below = untried.back();
        is_minimal &= answer == Answer::sat;
      }
    }
  }

  void drop_by_optimizing(const RowNumbers& conflict, const Tell& tell) const {
    Model model = switched_;
    model.clauses.add(switched_off(conflict, flat_->model().variables));
    fewest_off(model, flat_->model().variables, tell);
  }

  /// The fewest rows that meet every known conflict, until the others hold (Reiter 1987).
  void drop_by_hitting_sets(RowNumbers conflict, const Tell& tell) {
    Model choice;
    Explanation dropped;
    bool is_minimal = true;
    for (Answer answer = Answer::unsat; answer != Answer::sat;) {
      if (answer == Answer::unsat) shrink(conflict, [](const Explanation&) {});
      choice.add_clause(switched_off(conflict, 0));
      fewest_off(choice, 0, [&](const Explanation& best) { dropped = best; });
      if (context_.out_of_time()) return;
      if (dropped.rows->empty()) return is_minimal ? tell(dropped) : void();
      conflict = without(all_, *dropped.rows);
      answer = check(conflict);
      is_minimal &= answer != Answer::unknown;
    }
    tell({dropped.rows, is_minimal});
  }

  static std::vector<Lit> switched_off(const RowNumbers& rows, int variables) {
    std::vector<Lit> literals;
    for (const std::size_t row : rows) literals.push_back(~switch_of(row, variables));
    return literals;
  }

  void fewest_off(Model& model, int variables, const Tell& tell) const {
    Polynomial count;
    with_unit_weights(switched_off(all_, variables), count.terms);
    model.minimize(count);
    const auto tell_rows = [&](const Optimum& now, bool has_new_solution) {
      const bool is_settled = now.answer() != Answer::unknown;
      if (!has_new_solution && !is_settled) return;
      RowNumbers off = all_;
      std::erase_if(
          off, [&](std::size_t row) { return !now.cost || now.values[switch_of(row, variables)]; });
      tell({off, is_settled});
    };
    optimize(model, policy_, solver_, context_, tell_rows);
  }

  const Model& model_;
  const Policy& policy_;
  const SolverSpec& solver_;
  const Context& context_;
  RowNumbers all_ = hard_rows(model_);
  /// Integer rows take no switches, so there each check encodes its rows anew.
  std::optional<FlatModel> flat_;
  Model switched_;
  std::optional<Session> session_;
  /// After `sat`.
  Assignment values_;
};

}  // namespace

Answer explain(const Model& model, Explain side, const Policy& policy, const SolverSpec& solver,
               const Context& context, const std::function<void(const Explanation&)>& tell) {
  const auto tell_for_fractions = [&](Explanation found) {
    if (!found.rows || model.whole_by.empty()) return tell(found);
    if (side == Explain::conflict) {
      RowNumbers all = with_equalities(model, *found.rows);
      found.is_minimal &= all == found.rows;
      found.rows = std::move(all);
    } else {
      // To drop an equality may allow fractions, and whether those would help is not known.
      if (found.rows->empty()) return;
      found.is_minimal &= found.rows->size() == 1;
    }
    tell(found);
  };
  return context.during(Phase::encode, [&] {
    return Explainer(model, policy, solver, context).run(side, tell_for_fractions);
  });
}

}  // namespace amk
