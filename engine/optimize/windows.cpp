#include <amk/engine/optimize/windows.hpp>
#include <amk/problems/integer/tighten.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

Wide values_in(const IntegerModel& integers) {
  Wide count = 0;
  for (const IntegerVariable& x : integers.variables) count += x.domain.size();
  return count;
}

/// The integer that is the whole cost, if there is one, and it is minimised.
std::optional<Int> lone_cost(const Model& model) {
  const auto& goal = model.integers.objective;
  if (!goal || goal->maximize || goal->terms.size() != 1 || goal->terms[0].coefficient != 1 ||
      !model.objective->terms.empty() || !model.soft.weights.empty() || !model.general.empty()) {
    return std::nullopt;
  }
  return goal->terms[0].variable;
}

}  // namespace

Optimum optimize_in_windows(const Model& model, const Context& context,
                            const OnProgress& on_progress, const Optimizer& optimize) {
  const Tuning::Windows& tuning = context.tuning.windows;
  const std::optional<Int> cost = lone_cost(model);
  if (!cost) return optimize(model, context, on_progress);
  Model rest = model;
  const bool is_worthwhile = context.during(Phase::encode, [&] {
    if (!tighten(rest.integers) || values_in(rest.integers) < tuning.least_values) return false;
    shave_objective(rest.integers);
    return true;
  });
  if (!is_worthwhile) return optimize(model, context, on_progress);

  Context brief = context;
  brief.tuning.optimizer.work_without_solution = tuning.work;
  // No solution within a window says nothing of those above it.
  const OnProgress tell = [&](const Optimum& now, bool has_new_solution) {
    if (on_progress && now.status != Optimum::Status::unsatisfiable)
      on_progress(now, has_new_solution);
  };
  Domain& open = rest.integers.variables[index_of(*cost)].domain;
  const Value lowest = open.min();
  const Value first_width = std::max(std::abs(lowest) / tuning.first_share, tuning.least_width);
  for (Value width = first_width; width < (open.max() - lowest) / 2; width *= 2) {
    Model window = rest;
    window.integers.variables[index_of(*cost)].domain = open & Domain(lowest, lowest + width);
    if (context.during(Phase::encode, [&] { return tighten(window.integers); })) {
      if (values_in(window.integers) > values_in(rest.integers) / 2) break;
      context.say(fmt::format("window: the cost's integer is at most {}", lowest + width));
      Optimum found = optimize(window, brief, tell);
      const bool is_empty = found.status == Optimum::Status::unsatisfiable;
      if (found.cost || (!is_empty && context.out_of_time())) return found;
      if (!is_empty) continue;
    }
    open = open & Domain(lowest + width + 1, no_bound);
  }
  return optimize(rest, context, on_progress);
}

}  // namespace amk
