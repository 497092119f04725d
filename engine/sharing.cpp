#include <amk/engine/sharing.hpp>

#include <climits>

namespace amk {

Sharing::Sharing(const Translation& translation, ObservedSolver& solver)
    : translation_(translation),
      solver_(solver),
      exchange_(*solver.context().exchange),
      variables_(first_variables(translation.stated().variables)) {
  std::erase_if(variables_, [&](Lit variable) { return !translation.find(variable); });
  open_ = variables_;
}

Work Sharing::interval_after(Work work) const {
  const Tuning::Sharing& tuning = solver_.context().tuning.sharing;
  return std::max(tuning.least_interval, work / tuning.interval_share);
}

void Sharing::tell_units() {
  std::vector<Lit> units;
  std::erase_if(open_, [&](Lit variable) {
    const Lit inner = *translation_.find(variable);
    const bool is_true = solver_.solver().has_fixed(inner);
    if (!is_true && !solver_.solver().has_fixed(~inner)) return false;
    units.push_back(is_true ? variable : ~variable);
    return true;
  });
  if (!units.empty()) exchange_.tell_units(units);
}

void Sharing::take_units(std::span<const Lit> units, ClauseStore& clauses) {
  for (const Lit unit : units.subspan(std::exchange(units_taken_, units.size()))) {
    const std::optional<Lit> inner = translation_.find(unit);
    if (inner && !solver_.solver().has_fixed(*inner)) clauses.add(*inner);
  }
}

Answer Sharing::solve(std::span<const Lit> assumptions) {
  while (true) {
    // Nothing else restarts the solver here, so each step is as long as all before it.
    const Work conflicts = std::max(interval_after(0), solver_.conflicts());
    const Answer answer =
        solver_.solve(static_cast<int>(std::min<Work>(conflicts, INT_MAX)), assumptions);
    if (answer != Answer::unknown || solver_.context().out_of_time()) return answer;
    tell_units();
    ClauseStore units;
    take_units(exchange_.standing().units, units);
    solver_.load(units, solver_.variables());
  }
}

/// The solver gets the stated values as assumptions and finds those of the helpers, so the solution
/// passes every check that its own do. Returns whether it also answers the call that is waiting.
bool Sharing::take_solution(Search& search, std::span<const Lit> assumptions) {
  const std::optional<Assignment> values = exchange_.solution();
  if (!values) return false;
  std::vector<Lit> literals(assumptions.begin(), assumptions.end());
  for (const Lit variable : variables_)
    literals.push_back(*translation_.find((*values)[variable] ? variable : ~variable));
  for (std::size_t index = 0; index < values->integers.size(); ++index) {
    std::ranges::copy(translation_.literals_for(static_cast<Int>(index), values->integers[index]),
                      std::back_inserter(literals));
  }
  const auto holds = [&](std::span<const Lit> assumed) {
    return search.solve_alone(assumed, search.work() + interval_after(search.work())) ==
           Answer::sat;
  };
  if (holds(literals)) return true;
  if (!assumptions.empty()) holds(std::span(literals).subspan(assumptions.size()));
  return false;
}

bool Sharing::share(Search& search, const Objective& objective, std::span<const Lit> assumptions) {
  // A search that may give up without a solution has only a part of the model, under a cap on the
  // cost. What it fixes holds for the whole only once it has a solution to beat.
  if (search.best() || !search.tuning().optimizer.work_without_solution) tell_units();
  const Exchange::Standing standing = exchange_.standing();
  const auto is_behind = [&] {
    return standing.cost && (!search.best() || objective.penalty(*standing.cost) < search.upper());
  };
  const bool has_answer = is_behind() && objective.penalty(*standing.cost) < search.upper() &&
                          take_solution(search, assumptions);
  // The units rule out the others' best solution. Without it, a refutation would prove too much.
  if (!is_behind()) take_units(standing.units, search.added);
  search.raise_lower(
      static_cast<Weight>(std::clamp<Wide>(objective.penalty(standing.bound), 0, search.upper())));
  return has_answer;
}

Answer Sharing::solve(Search& search, const Objective& objective, std::span<const Lit> assumptions,
                      Work until) {
  while (!search.is_over() && search.work() < until) {
    if (search.work() >= next_stop_) {
      const bool has_answer = share(search, objective, assumptions);
      next_stop_ = search.work() + interval_after(search.work());
      if (has_answer) return Answer::sat;
    }
    const Answer answer = search.solve_alone(assumptions, std::min(until, next_stop_));
    if (answer != Answer::unknown) return answer;
  }
  return Answer::unknown;
}

}  // namespace amk
