#include <amk/cnf/errors.hpp>
#include <amk/problems/integer/tighten.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>

namespace amk {
namespace {

/// Rows such as x < y and y < x would take a turn for each value, so the work is limited.
constexpr std::int64_t free_work = 200'000;
constexpr std::int64_t work_per_occurrence = 40;
/// A function's values are listed one by one for up to so many arguments.
constexpr Value most_listed = 4096;
/// Stands for no bound on a sum, and leaves room to add up any number of terms below it.
constexpr Wide endless = Wide{1} << 96;

class Tightener {
 public:
  explicit Tightener(const IntegerModel& model)
      : rows_(model.rows), rows_with_(model.variables.size()), is_queued_(rows_.size(), true) {
    for (const IntegerVariable& x : model.variables) {
      domains_.push_back(x.literal ? x.domain & Domain(0, 1) : x.domain);
      has_failed_ |= domains_.back().empty();
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::vector<Int> variables = variables_of(rows_[row].rule);
      for (const Int x : variables) rows_with_[index_of(x)].push_back(row);
      sizes_.push_back(std::ssize(variables));
      work_left_ += work_per_occurrence * sizes_.back();
      queue_.push_back(row);
    }
  }

  std::optional<std::vector<Domain>> run() && {
    // Every row has one turn at least.
    for (std::size_t turn = 0; !has_failed_ && !queue_.empty(); ++turn) {
      if (turn >= rows_.size() && work_left_ < 0) break;
      const std::size_t row = queue_.front();
      queue_.pop_front();
      is_queued_[row] = false;
      work_left_ -= sizes_[row];
      std::visit(*this, rows_[row].rule);
    }
    if (has_failed_) return std::nullopt;
    return std::move(domains_);
  }

  void operator()(const LinearRow& row) {
    if (row.condition) return;
    const Wide bound = row.bound;
    if (row.relation == Relation::unequal) return differ(row);
    if (const auto most = highest_sum(row.relation, bound)) at_most(row.terms, 1, *most);
    if (const auto least = lowest_sum(row.relation, bound)) at_most(row.terms, -1, -*least);
    if (row.relation == Relation::equal && row.terms.size() == 2) {
      map_values(row.terms[0], row.terms[1], bound);
      map_values(row.terms[1], row.terms[0], bound);
    }
  }

  void operator()(const MemberRow& row) {
    if (!row.condition) narrow(row.variable, row.values);
  }

  void operator()(const AllDifferentRow& row) {
    std::vector<Value> taken;
    for (const Int x : row.variables) {
      if (at(x).is_fixed()) taken.push_back(at(x).min());
    }
    const Domain free = Domain::of_values(taken).complement();
    for (const Int x : row.variables) {
      if (!at(x).is_fixed()) narrow(x, free);
    }
  }

  void operator()(const ElementRow& row) {
    narrow(row.index, row.first_index, Wide{row.first_index} + std::ssize(row.array) - 1);
    if (has_failed_) return;
    std::vector<Value> indices;
    std::vector<Domain::Interval> results;
    for (const Value index : at(row.index).values()) {
      const Int entry = row.array[static_cast<std::size_t>(index - row.first_index)];
      if (at(entry).is_fixed() && !at(row.result).contains(at(entry).min())) continue;
      indices.push_back(index);
      results.insert(results.end(), at(entry).intervals().begin(), at(entry).intervals().end());
    }
    narrow(row.index, Domain::of_values(indices));
    narrow(row.result, Domain::of_intervals(std::move(results)));
  }

  void operator()(const TableRow& row) {
    const std::size_t width = row.variables.size();
    std::vector<std::vector<Value>> columns(width);
    const auto allows = [&](Int x, Value value) { return at(x).contains(value); };
    for (std::span rest = row.tuples; !rest.empty(); rest = rest.subspan(width)) {
      if (!std::ranges::equal(row.variables, rest.first(width), allows)) continue;
      for (std::size_t column = 0; column < width; ++column) {
        columns[column].push_back(rest[column]);
      }
    }
    for (std::size_t column = 0; column < width; ++column) {
      narrow(row.variables[column], Domain::of_values(columns[column]));
    }
    work_left_ -= std::ssize(row.tuples) / work_per_occurrence;
  }

  void operator()(const OperationRow& row) {
    if (row.operation == Operation::minimum) return extremum(row, -1);
    if (row.operation == Operation::maximum) return extremum(row, 1);
    const Int x = row.operands.front();
    const Int y = row.operands.back();
    if (row.operation == Operation::absolute) {
      narrow(x, -highest(1, row.result), highest(1, row.result));
    }
    const Value arguments = row.operands.size() == 1 || x == y ? 1 : at(y).size();
    const bool is_bounded = at(x).is_bounded() && at(y).is_bounded();
    if (is_bounded && Wide{at(x).size()} * arguments <= most_listed) return list_results(row);
    bound_result(row.operation, x, y, row.result);
  }

  void operator()(const DisjunctiveRow& row) {
    for (const Task task : row.tasks) narrow(task.duration, 0, endless);
    check_load(row.tasks, {}, 1);
  }

  void operator()(const CumulativeRow& row) {
    narrow(row.capacity, 0, endless);
    for (std::size_t index = 0; index < row.tasks.size(); ++index) {
      narrow(row.tasks[index].duration, 0, endless);
      const bool runs = at(row.tasks[index].duration).min() > 0;
      narrow(row.demands[index], 0, runs ? highest(1, row.capacity) : endless);
      if (runs) narrow(row.capacity, lowest(1, row.demands[index]), endless);
    }
    if (at(row.capacity).is_bounded()) check_load(row.tasks, row.demands, at(row.capacity).max());
  }

 private:
  const Domain& at(Int x) const { return domains_[index_of(x)]; }

  /// Of `factor * x`. It may be too low, and is -endless if there is no bound.
  Wide lowest(Wide factor, Int x) const {
    if (factor == 0) return 0;
    const Value end = factor > 0 ? at(x).min() : at(x).max();
    if (end == (factor > 0 ? -no_bound : no_bound)) return -endless;
    return std::clamp(factor * end, -endless, endless);
  }
  Wide highest(Wide factor, Int x) const { return -lowest(-factor, x); }
  Wide magnitude(Int x) const { return std::max(highest(1, x), highest(-1, x)); }

  /// A domain is never left empty, so that the rest of a turn may still read it.
  void narrow(Int x, const Domain& allowed) {
    Domain narrowed = at(x) & allowed;
    has_failed_ |= narrowed.empty();
    if (narrowed.empty() || narrowed == at(x)) return;
    domains_[index_of(x)] = std::move(narrowed);
    for (const std::size_t row : rows_with_[index_of(x)]) {
      if (!is_queued_[row]) queue_.push_back(row);
      is_queued_[row] = true;
    }
    work_left_ -= std::ssize(rows_with_[index_of(x)]) / work_per_occurrence;
  }
  void narrow(Int x, Wide low, Wide high) {
    if (low > at(x).min() || high < at(x).max()) narrow(x, Domain(low, high));
  }

  /// `factor * x <= most`
  void cap(Wide factor, Int x, Wide most) {
    if (factor > 0) narrow(x, -endless, std::max(floor_divide(most, factor), -endless));
    if (factor < 0) narrow(x, std::min(ceil_divide(most, factor), endless), endless);
  }

  void at_most(std::span<const IntTerm> terms, Wide sign, Wide bound) {
    // Taken first, as capping a variable that repeats would change them.
    lows_.clear();
    std::size_t open_ends = 0;
    for (const auto [coefficient, x] : terms) {
      lows_.push_back(lowest(sign * coefficient, x));
      open_ends += lows_.back() == -endless ? 1U : 0U;
      if (lows_.back() != -endless) bound -= lows_.back();
    }
    has_failed_ |= open_ends == 0 && bound < 0;
    for (std::size_t index = 0; index < terms.size(); ++index) {
      const bool is_open = lows_[index] == -endless;
      if (open_ends > (is_open ? 1U : 0U)) continue;
      cap(sign * terms[index].coefficient, terms[index].variable,
          is_open ? bound : bound + lows_[index]);
    }
  }

  void differ(const LinearRow& row) {
    if (row.terms.size() != 1) return;
    const auto [coefficient, x] = row.terms.front();
    if (coefficient == 0 || Wide{row.bound} % coefficient != 0) return;
    const Wide value = Wide{row.bound} / coefficient;
    if (-max_value <= value && value <= max_value) narrow(x, Domain(value, value).complement());
  }

  /// Carries the gaps of one variable over to the other, where `from + to = sum`.
  void map_values(IntTerm from, IntTerm to, Wide sum) {
    const Domain& source = at(from.variable);
    if (to.coefficient == 0 || !source.is_bounded() || source.size() > most_listed) return;
    const bool keeps_steps =
        from.coefficient == to.coefficient || Wide{from.coefficient} == -Wide{to.coefficient};
    if (keeps_steps && source.intervals().size() == 1) return;
    std::vector<Domain::Interval> images;
    for (const Value value : source.values()) {
      const Wide rest = sum - Wide{from.coefficient} * value;
      if (rest % to.coefficient != 0) continue;
      images.push_back(Domain(rest / to.coefficient, rest / to.coefficient).intervals().front());
    }
    work_left_ -= source.size() / 4;
    narrow(to.variable, Domain::of_intervals(std::move(images)));
  }

  /// `sign * result` is the largest `sign * operand`.
  void extremum(const OperationRow& row, Wide sign) {
    Wide low = -endless;
    Wide high = -endless;
    for (const Int x : row.operands) {
      cap(sign, x, highest(sign, row.result));
      low = std::max(low, lowest(sign, x));
      high = std::max(high, highest(sign, x));
    }
    cap(sign, row.result, high);
    cap(-sign, row.result, -low);
  }

  void list_results(const OperationRow& row) {
    const Int x = row.operands.front();
    const Int y = row.operands.back();
    const std::vector<Value> seconds = at(y).values();
    std::vector<Value> results;
    for (const Value a : at(x).values()) {
      for (const Value b : x == y ? std::span(&a, 1) : std::span(seconds)) {
        const std::optional<Value> result = evaluate(row.operation, std::array{a, b});
        // A result past the limit leaves the variable unbounded, and so refused if it was.
        const bool may_overflow =
            row.operation == Operation::product || (row.operation == Operation::power && b > 0);
        if (result) results.push_back(*result);
        if (!result && may_overflow) results.insert(results.end(), {-no_bound, no_bound});
      }
    }
    work_left_ -= std::ssize(results) / 4;
    narrow(row.result, Domain::of_values(results));
  }

  void bound_result(Operation operation, Int x, Int y, Int result) {
    if (operation == Operation::absolute) {
      return narrow(result, std::max<Wide>({0, lowest(1, x), lowest(-1, x)}), magnitude(x));
    }
    if (operation == Operation::remainder) {
      const Wide most = std::min(magnitude(x), magnitude(y) - 1);
      return narrow(result, at(x).min() < 0 ? -most : 0, at(x).max() > 0 ? most : 0);
    }
    if (!at(x).is_bounded()) return;
    if (operation == Operation::quotient) {
      const Value least = std::max<Value>(at(y).min(), 1);
      if (at(y).min() < 0) return narrow(result, -magnitude(x), magnitude(x));
      return narrow(result, std::min<Value>(at(x).min() / least, 0),
                    std::max<Value>(at(x).max() / least, 0));
    }
    if (!at(y).is_bounded()) return;
    if (operation == Operation::power) {
      const std::array largest{std::max<Value>(static_cast<Value>(magnitude(x)), 1),
                               std::max<Value>(at(y).max(), 0)};
      const Value most = evaluate(operation, largest).value_or(no_bound);
      return narrow(result, at(x).min() < 0 ? -most : 0, most);
    }
    const Wide low = std::min(lowest(at(y).min(), x), lowest(at(y).max(), x));
    narrow(result, x == y ? std::max<Wide>(low, 0) : low,
           std::max(highest(at(y).min(), x), highest(at(y).max(), x)));
  }

  /// Fails if the tasks that must lie within some window hold more work than fits there. A solver
  /// would need a pigeonhole proof for that.
  void check_load(std::span<const Task> tasks, std::span<const Int> demands, Value capacity) {
    struct Load {
      Wide from, until, work;
    };
    std::vector<Load> loads;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const auto [start, duration] = tasks[index];
      if (!at(start).is_bounded() || !at(duration).is_bounded()) continue;
      const Wide work = lowest(demands.empty() ? 1 : at(demands[index]).min(), duration);
      loads.push_back({at(start).min(), at(start).max() + at(duration).max(), work});
    }
    if (has_failed_ || std::ssize(loads) * std::ssize(loads) > work_left_) return;
    work_left_ -= std::ssize(loads) * std::ssize(loads) / work_per_occurrence;
    std::ranges::sort(loads, {}, &Load::until);
    for (const Load& first : loads) {
      Wide work = 0;
      for (const Load& last : loads) {
        if (last.from < first.from) continue;
        work += last.work;
        has_failed_ |= work > (last.until - first.from) * capacity;
      }
    }
  }

  const std::vector<IntegerRow>& rows_;
  std::vector<Domain> domains_;
  std::vector<std::vector<std::size_t>> rows_with_;
  std::vector<std::int64_t> sizes_;
  std::deque<std::size_t> queue_;
  std::vector<bool> is_queued_;
  std::vector<Wide> lows_;
  std::int64_t work_left_ = free_work;
  bool has_failed_ = false;
};

}  // namespace

std::optional<std::vector<Domain>> tightened_domains(const IntegerModel& model) {
  return Tightener(model).run();
}

bool tighten(IntegerModel& model) {
  std::optional<std::vector<Domain>> domains = tightened_domains(model);
  if (!domains) return false;
  for (std::size_t index = 0; index < domains->size(); ++index) {
    model.variables[index].domain = std::move((*domains)[index]);
  }
  // One that the user named is the likelier cause.
  const auto blame = [](const IntegerVariable& x) {
    return x.domain.is_bounded() ? 0 : x.name.empty() ? 1 : 2;
  };
  const auto worst = std::ranges::max_element(model.variables, {}, blame);
  if (worst == model.variables.end() || blame(*worst) == 0) return true;
  throw InputError(model.describe(static_cast<Int>(worst - model.variables.begin())) + " has no " +
                   (worst->domain.min() == -no_bound ? "lower" : "upper") +
                   " bound within 10^18, and the rows imply none; give it one");
}

void shave_objective(IntegerModel& model) {
  const auto is_resource = [](const IntegerRow& row) {
    return std::holds_alternative<DisjunctiveRow>(row.rule) ||
           std::holds_alternative<CumulativeRow>(row.rule);
  };
  if (!model.objective || model.objective->terms.size() != 1) return;
  const auto [weight, x] = model.objective->terms.front();
  if ((weight < 0) != model.objective->maximize || std::ranges::none_of(model.rows, is_resource)) {
    return;
  }
  Domain& domain = model.variables[index_of(x)].domain;
  const Domain whole = domain;
  Value low = whole.min();
  for (Value high = whole.max(); low < high;) {
    const Value middle = std::midpoint(low, high);
    domain = whole & Domain(low, middle);
    if (tightened_domains(model)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  domain = whole & Domain(low, no_bound);
}

}  // namespace amk
