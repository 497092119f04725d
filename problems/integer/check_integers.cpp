// What each row means. Encoders are tested against this, and every answer passes through it.

#include <amk/cnf/errors.hpp>
#include <amk/problems/integer/integer_model.hpp>

#include <algorithm>
#include <map>

namespace amk {
namespace {

std::optional<Wide> power_of(Value base, Value exponent) {
  if (base == 1 || base == -1) return exponent % 2 == 0 ? 1 : base;
  if (exponent < 0) return base == 0 ? std::nullopt : std::optional<Wide>(0);
  Wide power = 1;
  for (; exponent > 0 && power != 0 && -max_value <= power && power <= max_value; --exponent) {
    power *= base;
  }
  return power;
}

std::optional<Wide> evaluate_widely(Operation operation, std::span<const Value> x) {
  switch (operation) {
    case Operation::minimum:
      return std::ranges::min(x);
    case Operation::maximum:
      return std::ranges::max(x);
    case Operation::absolute:
      return std::abs(x[0]);
    case Operation::product:
      return Wide{x[0]} * x[1];
    case Operation::power:
      return power_of(x[0], x[1]);
    default:
      if (x[1] == 0) return std::nullopt;
      return operation == Operation::quotient ? x[0] / x[1] : x[0] % x[1];
  }
}

Wide value_of_sum(std::span<const IntTerm> terms, std::span<const Value> integers) {
  Wide sum = 0;
  for (const auto [coefficient, x] : terms) {
    if (__builtin_add_overflow(sum, Wide{coefficient} * integers[index_of(x)], &sum)) {
      throw LimitError("a sum of integers is past 127 bits");
    }
  }
  return sum;
}

struct RowChecker {
  const Assignment& booleans;
  std::span<const Value> integers;

  Value at(Int x) const { return integers[index_of(x)]; }
  std::vector<Value> at(const std::vector<Int>& variables) const {
    std::vector<Value> values(variables.size());
    std::ranges::transform(variables, values.begin(), [&](Int x) { return at(x); });
    return values;
  }
  Value end_of(Task task) const { return at(task.start) + at(task.duration); }

  bool agrees(const std::optional<Condition>& condition, bool holds) const {
    if (!condition || booleans[condition->literal]) return holds;
    return !condition->both_ways || !holds;
  }

  bool operator()(const LinearRow& row) const {
    return agrees(row.condition,
                  compares(value_of_sum(row.terms, integers), row.relation, row.bound));
  }

  bool operator()(const MemberRow& row) const {
    return agrees(row.condition, row.values.contains(at(row.variable)));
  }

  bool operator()(const AllDifferentRow& row) const {
    return Domain::of_values(at(row.variables)).size() == std::ssize(row.variables);
  }

  bool operator()(const ElementRow& row) const {
    const Wide place = Wide{at(row.index)} - row.first_index;
    return 0 <= place && place < std::ssize(row.array) &&
           at(row.array[static_cast<std::size_t>(place)]) == at(row.result);
  }

  bool operator()(const TableRow& row) const {
    const std::vector<Value> values = at(row.variables);
    for (auto tuple = row.tuples.begin(); tuple != row.tuples.end(); tuple += std::ssize(values)) {
      if (std::equal(values.begin(), values.end(), tuple)) return true;
    }
    return false;
  }

  bool operator()(const OperationRow& row) const {
    return evaluate(row.operation, at(row.operands)) == at(row.result);
  }

  bool operator()(const DisjunctiveRow& row) const {
    std::vector<std::pair<Value, Value>> spans;
    for (const Task task : row.tasks) {
      if (at(task.duration) < 0) return false;
      if (row.strict || at(task.duration) > 0) spans.emplace_back(at(task.start), end_of(task));
    }
    std::ranges::sort(spans);
    const auto overlap = [](auto first, auto second) { return first.second > second.first; };
    return std::ranges::adjacent_find(spans, overlap) == spans.end();
  }

  bool operator()(const CumulativeRow& row) const {
    std::map<Value, Wide> changes;
    for (std::size_t index = 0; index < row.tasks.size(); ++index) {
      const Task task = row.tasks[index];
      const Value demand = at(row.demands[index]);
      if (at(task.duration) < 0 || demand < 0) return false;
      changes[at(task.start)] += demand;
      changes[end_of(task)] -= demand;
    }
    Wide load = 0;
    Wide peak = 0;
    for (const auto& [time, change] : changes) peak = std::max(peak, load += change);
    return peak <= at(row.capacity);
  }
};

}  // namespace

std::optional<Value> evaluate(Operation operation, std::span<const Value> operands) {
  const std::optional<Wide> result = evaluate_widely(operation, operands);
  if (!result || *result < -max_value || *result > max_value) return std::nullopt;
  return static_cast<Value>(*result);
}

std::optional<std::string> find_violation(const IntegerModel& model, const Assignment& booleans,
                                          std::span<const Value> integers) {
  if (integers.size() < model.variables.size()) return "some integers have no value";
  for (std::size_t index = 0; index < model.variables.size(); ++index) {
    const auto& [domain, name, literal] = model.variables[index];
    const Value value = integers[index];
    if (!domain.contains(value) || (literal && value != (booleans[*literal] ? 1 : 0))) {
      return model.describe(static_cast<Int>(index)) + " cannot be " + std::to_string(value);
    }
  }
  for (std::size_t index = 0; index < model.rows.size(); ++index) {
    if (!std::visit(RowChecker{booleans, integers}, model.rows[index].rule)) {
      return model.describe_row(index) + " is false";
    }
  }
  return std::nullopt;
}

Value cost_of(const IntegerObjective& objective, std::span<const Value> integers) {
  Value cost = 0;
  if (__builtin_add_overflow(value_of_sum(objective.terms, integers), objective.constant, &cost)) {
    throw LimitError("the cost is past 64 bits");
  }
  return cost;
}

}  // namespace amk
