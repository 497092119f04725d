// Rows for people: `+2 x +3 y <= 20`, `all_different(x, y)`.

#include <amk/problems/each_row.hpp>
#include <amk/problems/row_text.hpp>
#include <amk/problems/stated_rows.hpp>

#include <unordered_map>

namespace amk {
namespace {

/// Expressions share their parts, so without a limit a row's text could double with each level.
constexpr int most_definitions = 100;

/// What a row only defines is spelled as its expression, such as `(x * y)`.
class RowSpelling {
 public:
  RowSpelling(const Model& model, std::span<const std::string> names)
      : model_(model), boolean_names_(names.empty() ? model.names : names) {
    for (const ShownInteger& one : model.integers.printed()) names_.emplace(one.variable, one.name);
    const std::vector<Defined> defined = definitions_in(model.integers);
    for (std::size_t index = 0; index < defined.size(); ++index) {
      const IntegerRow::Rule& rule = model.integers.rows[index].rule;
      if (const Int* const x = std::get_if<Int>(&defined[index])) expressions_.emplace(*x, &rule);
      if (const Lit* const literal = std::get_if<Lit>(&defined[index]))
        comparisons_.emplace(literal->dimacs(), &std::get<LinearRow>(rule));
    }
  }

  RowInWords words_for(const VisitedRow& one) {
    budget_ = most_definitions;
    const auto [line, label] = source_of(model_, one.number);
    return {line, std::string(label), of(one), one.weight};
  }

  RowInWords words_for(const IntegerRow& row) {
    budget_ = most_definitions;
    return {row.line, row.label, std::visit([&](const auto& rule) { return of(rule); }, row.rule)};
  }

 private:
  std::string of(const VisitedRow& one) {
    const auto [kind, index] = one.row;
    if (kind == Row::Kind::general) return row_text(model_.general[index], boolean_);
    if (kind == Row::Kind::weighted) return on_one_line(model_.weighted[index]);
    if (kind == Row::Kind::constraint) return on_one_line(model_.constraints[index]);
    const bool is_lone = one.clause.size() == 1 && !one.clause.front().negative();
    const auto meant = is_lone ? comparison_of(one.clause.front().var()) : std::nullopt;
    return meant ? *meant : on_one_line(at_least(1, one.clause));
  }
  std::string of(const LinearRow& row) {
    return of(row.condition) + sum(row.terms) + row_text({{}, row.relation, row.bound});
  }
  std::string of(const MemberRow& row) {
    return of(row.condition) + of(row.variable) + " in {" + listed(row.values.intervals()) + "}";
  }
  std::string of(const AllDifferentRow& row) {
    return "all_different(" + listed(row.variables) + ")";
  }
  std::string of(const ElementRow& row) {
    return of(row.result) + " = " + expression(row) + ", counted from " +
           std::to_string(row.first_index);
  }
  std::string of(const TableRow& row) {
    return "(" + listed(row.variables) + ") in a table of " +
           std::to_string(row.tuples.size() / row.variables.size());
  }
  std::string of(const OperationRow& row) { return of(row.result) + " = " + expression(row); }
  std::string of(const DisjunctiveRow& row) { return "disjunctive(" + listed(row.tasks) + ")"; }
  std::string of(const CumulativeRow& row) {
    return "cumulative([" + listed(row.tasks) + "], [" + listed(row.demands) + "], " +
           of(row.capacity) + ")";
  }
  std::string of(Task task) { return of(task.start) + " for " + of(task.duration); }

  std::string of(const std::optional<Condition>& condition) const {
    if (!condition) return "";
    return literal_text(condition->literal, boolean_) + (condition->both_ways ? " <==> " : " ==> ");
  }

  static std::string of(Domain::Interval run) {
    if (run.low == run.high) return std::to_string(run.low);
    const auto end = [](Value at) { return std::abs(at) == no_bound ? "" : std::to_string(at); };
    return end(run.low) + ".." + end(run.high);
  }

  std::string of(Int x) {
    if (const auto name = names_.find(x); name != names_.end()) return name->second;
    if (const auto found = expressions_.find(x); found != expressions_.end() && --budget_ >= 0)
      return expression(*found->second);
    const auto& [domain, name, literal] = model_.integers[x];
    if (!name.empty()) return name;
    if (literal) return literal_text(*literal, boolean_);
    if (!domain.empty() && domain.is_fixed()) return std::to_string(domain.min());
    return "i" + std::to_string(index_of(x) + 1);
  }

  std::optional<std::string> name_or_meaning(Var variable) {
    const auto index = static_cast<std::size_t>(variable.number() - 1);
    if (index < boolean_names_.size() && !boolean_names_[index].empty())
      return quoted_if_needed(boolean_names_[index]);
    const std::optional<std::string> meant = comparison_of(variable);
    return meant ? "(" + *meant + ")" : meant;
  }

  std::optional<std::string> comparison_of(Var variable) {
    const auto found = comparisons_.find(variable.number());
    if (found == comparisons_.end() || --budget_ < 0) return std::nullopt;
    return of(LinearRow{found->second->terms, found->second->relation, found->second->bound});
  }

  /// What the row says of its result, or of the last term of its equality, whose factor is -1.
  std::string expression(const IntegerRow::Rule& rule) {
    if (const auto* const linear = std::get_if<LinearRow>(&rule)) {
      std::string text = sum(std::span(linear->terms).first(linear->terms.size() - 1));
      if (linear->bound != 0)
        text += (linear->bound < 0 ? "+" : "") + std::to_string(-linear->bound) + " ";
      text.back() = ')';
      return "(" + text;
    }
    if (const auto* const element = std::get_if<ElementRow>(&rule)) {
      std::string text = "[" + listed(element->array) + "][";
      return text + of(element->index) + "]";
    }
    const auto& [operation, operands, result] = std::get<OperationRow>(rule);
    constexpr std::array names{"min", "max", "abs", "", "div", "mod", "pow"};
    if (operation != Operation::product)
      return names.at(static_cast<std::size_t>(operation)) + ("(" + listed(operands) + ")");
    const std::string first = of(operands.front());
    return "(" + first + " * " + of(operands.back()) + ")";
  }

  std::string sum(std::span<const IntTerm> terms) {
    std::string text;
    for (const auto [coefficient, x] : terms)
      text += (coefficient < 0 ? "" : "+") + std::to_string(coefficient) + " " + of(x) + " ";
    return text;
  }

  std::string listed(const auto& items) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + of(item);
    return text;
  }

  std::string on_one_line(const auto& row) const {
    std::string text;
    for (const std::string& side : row_texts(row, boolean_))
      text += (text.empty() ? "" : " ; ") + side;
    return text.empty() ? ">= 0" : text;
  }

  const Model& model_;
  std::span<const std::string> boolean_names_;
  VariableText boolean_ = [this](Var variable) { return name_or_meaning(variable); };
  std::unordered_map<Int, std::string> names_;
  std::unordered_map<Int, const IntegerRow::Rule*> expressions_;
  std::unordered_map<int, const LinearRow*> comparisons_;
  /// How many more definitions the row at hand may spell out.
  int budget_ = 0;
};

}  // namespace

std::vector<RowInWords> in_words(const Model& model, const RowNumbers& rows,
                                 std::span<const std::string> names) {
  RowSpelling spelling(model, names);
  std::vector<RowInWords> words;
  const auto add_if_wanted = [&](std::size_t number, const auto& row) {
    const std::size_t stated = stated_number(model, number);
    if (!std::ranges::binary_search(rows, stated)) return;
    const SplitStatement* const split = statement_of(model, number);
    if (stated == number)
      return words.push_back(split ? RowInWords{split->line, "", split->text}
                                   : spelling.words_for(row));
    if (!split) words.back().text += " and " + spelling.words_for(row).text;
  };
  std::size_t number =
      for_each_row(model, [&](const VisitedRow& one) { add_if_wanted(one.number, one); });
  for (const IntegerRow& row : model.integers.rows) add_if_wanted(number++, row);
  return words;
}

std::vector<RowInWords> broken_rows(const Model& model, const Assignment& values,
                                    std::span<const std::string> names) {
  std::vector<RowInWords> broken;
  if (model.soft.weights.empty() && model.general.empty()) return broken;
  RowSpelling spelling(model, names);
  for_each_row(model, [&](const VisitedRow& one) {
    if (!one.weight) return;
    const bool is_met = one.row.kind == Row::Kind::general
                            ? holds(model.general[one.row.index], values)
                            : holds(at_least(1, one.clause), values);
    if (!is_met) broken.push_back(spelling.words_for(one));
  });
  return broken;
}

}  // namespace amk
