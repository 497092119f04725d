#include <amk/problems/each_row.hpp>
#include <amk/problems/stated_rows.hpp>

#include <algorithm>
#include <numeric>

namespace amk {
namespace {

Model with_boolean_rows(const Model& model, const std::function<bool(const VisitedRow&)>& keeps) {
  Model part;
  part.variables = model.variables;
  part.soft = model.soft;
  part.objective = model.objective;
  if (part.objective) part.objective->rows_before = 0;
  part.top = model.top;
  part.bound = model.bound;
  part.is_decision = model.is_decision;
  for_each_row(model, [&](const VisitedRow& one) {
    if (!one.weight && !keeps(one)) return;
    copy_if_plain(model, one, part);
    if (one.row.kind == Row::Kind::general) part.general.push_back(model.general[one.row.index]);
  });
  return part;
}

std::size_t count_boolean_rows(const Model& model) {
  const RowCounts counts = model.row_counts();
  return std::reduce(counts.begin(), counts.end());
}

bool is_definition(const Defined& defined) {
  return !std::holds_alternative<std::monostate>(defined);
}

}  // namespace

std::vector<Defined> definitions_in(const IntegerModel& model) {
  std::vector<Defined> all;
  std::vector<bool> is_met(model.variables.size());
  for (const auto& [rule, label, line] : model.rows) {
    Defined& defined = all.emplace_back();
    for (const Int x : variables_of(rule)) {
      if (!is_met[index_of(x)] && model[x].name.empty() && model[x].domain == Domain::all())
        defined = x;
      is_met[index_of(x)] = true;
    }
    const auto* const linear = std::get_if<LinearRow>(&rule);
    if (linear != nullptr && linear->condition && linear->condition->both_ways)
      defined = linear->condition->literal;
    if (line != 0 || !label.empty()) defined = {};
  }
  return all;
}

const SplitStatement* statement_of(const Model& model, std::size_t number) {
  const std::size_t first_integer = count_boolean_rows(model);
  const auto range = number < first_integer ? &SplitStatement::rows : &SplitStatement::integer_rows;
  const std::size_t place = number < first_integer ? number : number - first_integer;
  const auto found = std::ranges::partition_point(
      model.split_statements, [&](const SplitStatement& one) { return (one.*range).end <= place; });
  return found != model.split_statements.end() && ((*found).*range).first <= place ? &*found
                                                                                   : nullptr;
}

RowSource source_of(const Model& model, std::size_t number) {
  const std::size_t first_integer = count_boolean_rows(model);
  if (number < first_integer) return model.rows.source_of(static_cast<RowId>(number));
  const IntegerRow& row = model.integers.rows.at(number - first_integer);
  return {row.line, row.label};
}

std::size_t stated_number(const Model& model, std::size_t number) {
  if (const SplitStatement* const split = statement_of(model, number)) {
    return split->rows.first < split->rows.end
               ? split->rows.first
               : count_boolean_rows(model) + split->integer_rows.first;
  }
  const auto [line, label] = source_of(model, number);
  if (number == 0 || line == 0 || label.empty()) return number;
  const RowSource before = source_of(model, number - 1);
  return before.line == line && before.label == label ? stated_number(model, number - 1) : number;
}

RowNumbers hard_rows(const Model& model) {
  RowNumbers rows;
  const std::size_t first_integer = for_each_row(model, [&](const VisitedRow& one) {
    if (!one.weight) rows.push_back(one.number);
  });
  const std::vector<Defined> defined = definitions_in(model.integers);
  for (std::size_t index = 0; index < defined.size(); ++index) {
    if (!is_definition(defined[index])) rows.push_back(first_integer + index);
  }
  std::erase_if(rows,
                [&](std::size_t number) { return source_of(model, number).label == domain_label; });
  for (std::size_t& number : rows) number = stated_number(model, number);
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

Model with_hard_rows(const Model& model, const RowNumbers& kept) {
  const auto is_kept = [&](std::size_t number) {
    return std::ranges::binary_search(kept, stated_number(model, number)) ||
           source_of(model, number).label == domain_label;
  };
  Model part = with_boolean_rows(model, [&](const VisitedRow& one) { return is_kept(one.number); });
  part.integers.variables = model.integers.variables;
  part.integers.objective = model.integers.objective;
  const std::size_t first_integer = count_boolean_rows(model);
  const std::vector<Defined> defined = definitions_in(model.integers);
  for (std::size_t index = 0; index < defined.size(); ++index) {
    if (is_definition(defined[index]) || is_kept(first_integer + index))
      part.integers.rows.push_back(model.integers.rows[index]);
  }
  return part;
}

Model with_later_rows(const Model& model, const Model& earlier) {
  const RowCounts before = earlier.row_counts();
  Model part = with_boolean_rows(model, [&](const VisitedRow& one) {
    return one.row.index >= before.at(static_cast<std::size_t>(one.row.kind));
  });
  const auto& rows = model.integers.rows;
  part.integers.variables = model.integers.variables;
  part.integers.rows.assign(rows.begin() + std::ssize(earlier.integers.rows), rows.end());
  return part;
}

}  // namespace amk
