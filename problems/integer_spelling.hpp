#pragma once

#include <amk/problems/row_text.hpp>

#include <unordered_map>

namespace amk {

/// Spells rows over integers for people: `+2 x +3 y <= 20`, `all_different(x, y)`.
class IntegerSpelling {
 public:
  IntegerSpelling(const IntegerModel& integers, OpbSpelling opb) : integers_(integers), opb_(opb) {
    for (const ShownInteger& one : integers_.printed()) names_.emplace(one.variable, one.name);
  }

  std::string operator()(const LinearRow& row) const {
    std::string text = of(row.condition);
    for (const auto [coefficient, x] : row.terms)
      text += (coefficient < 0 ? "" : "+") + std::to_string(coefficient) + " " + of(x) + " ";
    return text + opb_.comparison({{}, row.relation, row.bound});
  }
  std::string operator()(const MemberRow& row) const {
    return of(row.condition) + of(row.variable) + " in {" + listed(row.values.intervals()) + "}";
  }
  std::string operator()(const AllDifferentRow& row) const {
    return "all_different(" + listed(row.variables) + ")";
  }
  std::string operator()(const ElementRow& row) const {
    return of(row.result) + " = [" + listed(row.array) + "][" + of(row.index) + "], counted from " +
           std::to_string(row.first_index);
  }
  std::string operator()(const TableRow& row) const {
    return "(" + listed(row.variables) + ") in a table of " +
           std::to_string(row.tuples.size() / row.variables.size());
  }
  std::string operator()(const OperationRow& row) const {
    constexpr std::array names{"min", "max", "abs", "times", "div", "mod", "pow"};
    return of(row.result) + " = " + names.at(static_cast<std::size_t>(row.operation)) + "(" +
           listed(row.operands) + ")";
  }
  std::string operator()(const DisjunctiveRow& row) const {
    return "disjunctive(" + listed(row.tasks) + ")";
  }
  std::string operator()(const CumulativeRow& row) const {
    return "cumulative([" + listed(row.tasks) + "], [" + listed(row.demands) + "], " +
           of(row.capacity) + ")";
  }

 private:
  std::string of(Int x) const {
    if (const auto name = names_.find(x); name != names_.end()) return name->second;
    const auto& [domain, name, literal] = integers_[x];
    if (!name.empty()) return name;
    if (!literal && !domain.empty() && domain.is_fixed()) return std::to_string(domain.min());
    if (!literal) return "i" + std::to_string(index_of(x) + 1);
    std::string text = opb_.literal(*literal);
    text.pop_back();
    return text;
  }
  std::string of(const std::optional<Condition>& condition) const {
    if (!condition) return "";
    return opb_.literal(condition->literal) + (condition->both_ways ? "<==> " : "==> ");
  }
  std::string of(Task task) const { return of(task.start) + " for " + of(task.duration); }
  static std::string of(Domain::Interval run) {
    if (run.low == run.high) return std::to_string(run.low);
    const auto end = [](Value at) { return std::abs(at) == no_bound ? "" : std::to_string(at); };
    return end(run.low) + ".." + end(run.high);
  }

  template <class Items>
  std::string listed(const Items& items) const {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + of(item);
    return text;
  }

  const IntegerModel& integers_;
  OpbSpelling opb_;
  std::unordered_map<Int, std::string> names_;
};

}  // namespace amk
