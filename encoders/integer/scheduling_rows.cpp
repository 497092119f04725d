// Disjunctive as an order for each pair of tasks. Cumulative as a bound on the load at each time
// or, over a long horizon, at each task's start (Schutt et al. 2009).

#include <amk/encoders/integer/row_encoder.hpp>

#include <algorithm>

namespace amk::integer {
namespace {

/// Times are cheap where the starts have a literal for each bound, and dear with digits.
constexpr Value longest_horizon_in_order = 5000;
constexpr Value longest_horizon_in_digits = 16;

}  // namespace

void RowEncoder::ends_before(Task task, Int time, Lit guard) {
  linear({{1, task.start}, {1, task.duration}, {-1, time}}, Relation::at_most, 0, guard);
}

void RowEncoder::operator()(const DisjunctiveRow& row) {
  const auto is_over_by = [&](Task task, Task next) {
    return at(task.start).domain().max() + at(task.duration).domain().max() <=
           at(next.start).domain().min();
  };
  const auto takes_room = [&](Task task) {
    return row.strict ? rows_.truth() : at(task.duration).at_least(1);
  };
  for (std::size_t second = 0; second < row.tasks.size(); ++second) {
    const Task b = row.tasks[second];
    for (const Task a : std::span(row.tasks).first(second)) {
      if (is_over_by(a, b) || is_over_by(b, a)) continue;
      const Lit compete = rows_.both(takes_room(a), takes_room(b));
      const Lit a_is_first = rows_.fresh();
      ends_before(a, b.start, rows_.both(compete, a_is_first));
      ends_before(b, a.start, rows_.both(compete, ~a_is_first));
    }
  }
}

Lit RowEncoder::runs_at(Task task, Value time) {
  EncodedInteger& start = at(task.start);
  const Domain& duration = at(task.duration).domain();
  if (duration.is_fixed()) {
    return rows_.both(start.at_most(time), start.at_least(time + 1 - duration.min()));
  }
  const auto [end, is_new] = task_ends_.try_emplace({task.start, task.duration});
  if (is_new) {
    const Domain ends(start.domain().min() + duration.min(), start.domain().max() + duration.max());
    end->second =
        add_variable(ends, {.bounds = 1}, {}, "the end of " + model_.describe(task.start));
    ends_before(task, end->second, rows_.truth());
  }
  return rows_.both(start.at_most(time), at(end->second).at_least(time + 1));
}

/// It may be true without need.
Lit RowEncoder::runs_at_start_of(Task task, Task other) {
  if (task.start == other.start) return at(task.duration).at_least(1);
  const auto [known, is_new] =
      overlaps_.try_emplace({task.start, task.duration, other.start}, rows_.truth());
  if (!is_new) return known->second;
  const Lit is_over = rows_.fresh();
  const Lit is_later = rows_.fresh();
  ends_before(task, other.start, is_over);
  linear({{1, task.start}, {-1, other.start}}, Relation::greater, 0, is_later);
  return known->second = rows_.both(~is_over, ~is_later);
}

void RowEncoder::limit_load(const CumulativeRow& row, const std::function<Lit(Task)>& runs) {
  ChainSum load;
  bool is_boolean = at(row.capacity).size() == 1;
  load.add(at(row.capacity).sum(), -1);
  for (std::size_t index = 0; index < row.tasks.size(); ++index) {
    const ChainSum& demand = at(row.demands[index]).sum();
    if (demand.constant + demand.span == 0) continue;
    const Lit running = runs(row.tasks[index]);
    if (running == ~rows_.truth()) continue;
    load.add(Chain{{0, 1}, {rows_.truth(), running}}, demand.constant);
    load.add(demand.only_if(running, rows_));
    is_boolean &= demand.chains.empty();
  }
  const SumRow within{load, false, rows_.truth()};
  is_boolean ? write_as_weights(within, rows_) : write_sum(within);
}

void RowEncoder::operator()(const CumulativeRow& row) {
  Value first = no_bound;
  Value last = -no_bound;
  bool has_digits = false;
  for (const Task task : row.tasks) {
    first = std::min(first, at(task.start).domain().min());
    last = std::max(last, at(task.start).domain().max());
    has_digits |= at(task.start).has_digits() || at(task.duration).has_digits();
  }
  // The load rises only where a task starts.
  if (last - first > (has_digits ? longest_horizon_in_digits : longest_horizon_in_order)) {
    for (const Task other : row.tasks) {
      limit_load(row, [&](Task task) { return runs_at_start_of(task, other); });
    }
    return;
  }
  for (Value time = first; time <= last; ++time) {
    limit_load(row, [&](Task task) { return runs_at(task, time); });
  }
}

}  // namespace amk::integer
