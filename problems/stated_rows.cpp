#include <amk/problems/row_spelling.hpp>
#include <amk/problems/stated_rows.hpp>

#include <algorithm>
#include <numeric>

namespace amk {
namespace {

struct VisitedRow {
  std::size_t number;
  Row row;
  /// If it is a clause, hard or soft.
  std::span<const Lit> clause;
  std::optional<Weight> weight;
};

/// In one pass, as a clause can be found only by walking its store. Returns their number.
std::size_t visit_boolean_rows(const Model& model,
                               const std::function<void(const VisitedRow&)>& visit) {
  RowCounts done{};
  auto hard = model.clauses.words().begin();
  auto soft = model.soft.clauses.words().begin();
  std::vector<Lit> clause;
  std::size_t number = 0;
  for (const Row::Kind kind : model.rows.kinds(model.row_counts())) {
    const std::size_t index = done.at(static_cast<std::size_t>(kind))++;
    clause.clear();
    if (kind == Row::Kind::clause || kind == Row::Kind::soft_clause) {
      auto& next = kind == Row::Kind::clause ? hard : soft;
      for (; *next != 0; ++next) clause.emplace_back(*next);
      ++next;
    }
    std::optional<Weight> weight;
    if (kind == Row::Kind::soft_clause) weight = model.soft.weights[index];
    if (kind == Row::Kind::general) weight = model.general[index].weight;
    visit({number++, {kind, index}, clause, weight});
  }
  return number;
}

RowInWords words_for(const Model& model, const VisitedRow& one, RowSpelling& spelling) {
  const auto [line, label] = model.rows.source_of(static_cast<RowId>(one.number));
  return {line, std::string(label), spelling.boolean_row(one.row, one.clause), one.weight};
}

Model with_boolean_rows(const Model& model, const std::function<bool(const VisitedRow&)>& keeps) {
  Model part;
  part.variables = model.variables;
  part.soft = model.soft;
  part.objective = model.objective;
  if (part.objective) part.objective->rows_before = 0;
  part.top = model.top;
  part.bound = model.bound;
  part.is_decision = model.is_decision;
  visit_boolean_rows(model, [&](const VisitedRow& one) {
    if (!one.weight && !keeps(one)) return;
    const auto [kind, index] = one.row;
    if (kind == Row::Kind::clause) part.clauses.add(one.clause);
    if (kind == Row::Kind::constraint) part.constraints.add(model.constraints[index]);
    if (kind == Row::Kind::weighted) part.weighted.add(model.weighted[index]);
    if (kind == Row::Kind::general) part.general.push_back(model.general[index]);
  });
  return part;
}

std::size_t count_boolean_rows(const Model& model) {
  const RowCounts counts = model.row_counts();
  return std::reduce(counts.begin(), counts.end());
}

/// The statement of which the row is one of several, or null.
const SplitStatement* statement_of(const Model& model, std::size_t number) {
  const std::size_t first_integer = count_boolean_rows(model);
  const auto range = number < first_integer ? &SplitStatement::rows : &SplitStatement::integer_rows;
  const std::size_t place = number < first_integer ? number : number - first_integer;
  const auto found = std::ranges::partition_point(
      model.split_statements, [&](const SplitStatement& one) { return (one.*range).end <= place; });
  return found != model.split_statements.end() && ((*found).*range).first <= place ? &*found
                                                                                   : nullptr;
}

bool is_definition(const Defined& defined) {
  return !std::holds_alternative<std::monostate>(defined);
}

}  // namespace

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
  const std::size_t first_integer = visit_boolean_rows(model, [&](const VisitedRow& one) {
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

std::vector<RowInWords> in_words(const Model& model, const RowNumbers& rows,
                                 std::span<const std::string> names) {
  RowSpelling spelling(model, names);
  std::vector<RowInWords> words;
  const auto add_if_wanted = [&](std::size_t number, const auto& spell) {
    const std::size_t stated = stated_number(model, number);
    if (!std::ranges::binary_search(rows, stated)) return;
    const SplitStatement* const split = statement_of(model, number);
    if (stated == number)
      return words.push_back(split ? RowInWords{split->line, "", split->text} : spell());
    if (!split) words.back().text += " and " + spell().text;
  };
  std::size_t number = visit_boolean_rows(model, [&](const VisitedRow& one) {
    add_if_wanted(one.number, [&] { return words_for(model, one, spelling); });
  });
  for (std::size_t index = 0; index < model.integers.rows.size(); ++index) {
    const IntegerRow& row = model.integers.rows[index];
    add_if_wanted(number++,
                  [&] { return RowInWords{row.line, row.label, spelling.integer_row(index)}; });
  }
  return words;
}

std::vector<RowInWords> broken_rows(const Model& model, const Assignment& values,
                                    std::span<const std::string> names) {
  std::vector<RowInWords> broken;
  if (model.soft.weights.empty() && model.general.empty()) return broken;
  RowSpelling spelling(model, names);
  visit_boolean_rows(model, [&](const VisitedRow& one) {
    if (one.weight &&
        !(one.row.kind == Row::Kind::general ? holds(model.general[one.row.index], values)
                                             : holds(at_least(1, one.clause), values))) {
      broken.push_back(words_for(model, one, spelling));
    }
  });
  return broken;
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
