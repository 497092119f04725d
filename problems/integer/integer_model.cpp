#include <amk/cnf/errors.hpp>
#include <amk/problems/integer/integer_model.hpp>

#include <algorithm>

namespace amk {
namespace {

struct VariableLister {
  std::vector<Int> all;

  void take(Int x) { all.push_back(x); }
  void take(IntTerm term) { take(term.variable); }
  void take(Task task) { all.insert(all.end(), {task.start, task.duration}); }
  template <class Item>
  void take(const std::vector<Item>& items) {
    for (const Item item : items) take(item);
  }
  template <class... Parts>
  void take_all(const Parts&... parts) {
    (take(parts), ...);
  }

  void operator()(const LinearRow& row) { take(row.terms); }
  void operator()(const MemberRow& row) { take(row.variable); }
  void operator()(const AllDifferentRow& row) { take(row.variables); }
  void operator()(const ElementRow& row) { take_all(row.index, row.array, row.result); }
  void operator()(const TableRow& row) { take(row.variables); }
  void operator()(const OperationRow& row) { take_all(row.operands, row.result); }
  void operator()(const DisjunctiveRow& row) { take(row.tasks); }
  void operator()(const CumulativeRow& row) { take_all(row.tasks, row.demands, row.capacity); }
};

}  // namespace

Int IntegerModel::add_variable(IntegerVariable variable) {
  variables.push_back(std::move(variable));
  return static_cast<Int>(variables.size() - 1);
}

Int IntegerModel::add_constant(Value value) {
  if (value < -max_value || value > max_value) {
    throw LimitError(std::to_string(value) + " is past 10^18, the limit of an integer's value");
  }
  return add_variable({{value, value}});
}

void IntegerModel::add(IntegerRow::Rule rule, std::string label, std::uint64_t line) {
  rows.push_back({std::move(rule), std::move(label), line});
}

void IntegerModel::renumber(const std::function<Lit(Lit)>& renamed) {
  for (IntegerVariable& x : variables) {
    if (x.literal) x.literal = renamed(*x.literal);
  }
  const auto renumber_condition = [&](auto* row) {
    if (row && row->condition) row->condition->literal = renamed(row->condition->literal);
  };
  for (IntegerRow& row : rows) {
    renumber_condition(std::get_if<LinearRow>(&row.rule));
    renumber_condition(std::get_if<MemberRow>(&row.rule));
  }
}

bool IntegerModel::has_only_linear_rows() const {
  return std::ranges::all_of(rows, [](const IntegerRow& row) {
    const auto* const linear = std::get_if<LinearRow>(&row.rule);
    return linear != nullptr && !linear->condition;
  });
}

bool IntegerModel::is_long_sum(std::span<const IntTerm> terms) const {
  const auto is_wide = [&](IntTerm term) {
    const Domain& domain = (*this)[term.variable].domain;
    return !domain.empty() && Wide{domain.max()} - domain.min() > 1;
  };
  return std::ranges::count_if(terms, is_wide) > 3;
}

std::vector<ShownInteger> IntegerModel::printed() const {
  if (shown) return *shown;
  std::vector<ShownInteger> named;
  for (std::size_t index = 0; index < variables.size(); ++index) {
    const std::string& name = variables[index].name;
    if (!name.empty()) named.push_back({name, static_cast<Int>(index)});
  }
  return named;
}

std::string IntegerModel::describe(Int x) const {
  const std::string& name = (*this)[x].name;
  return name.empty() ? "integer " + std::to_string(index_of(x) + 1) : "'" + name + "'";
}

std::string IntegerModel::describe_row(std::size_t index) const {
  const IntegerRow& row = rows[index];
  if (!row.label.empty()) return "row '" + row.label + "'";
  if (row.line != 0) return "the row on line " + std::to_string(row.line);
  return "integer row " + std::to_string(index + 1);
}

std::vector<Int> variables_of(const IntegerRow::Rule& rule) {
  VariableLister lister;
  std::visit(lister, rule);
  return std::move(lister.all);
}

}  // namespace amk
