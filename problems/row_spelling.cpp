#include <amk/problems/row_spelling.hpp>

namespace amk {
namespace {

/// Expressions share their parts, so without a limit a row's text could double with each level.
constexpr int most_definitions = 100;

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

RowSpelling::RowSpelling(const Model& model, std::span<const std::string> names)
    : model_(model), opb_(names.empty() ? model.names : names) {
  for (const ShownInteger& one : model.integers.printed()) names_.emplace(one.variable, one.name);
  const std::vector<Defined> defined = definitions_in(model.integers);
  for (std::size_t index = 0; index < defined.size(); ++index) {
    const IntegerRow::Rule& rule = model.integers.rows[index].rule;
    if (const Int* const x = std::get_if<Int>(&defined[index])) expressions_.emplace(*x, &rule);
    if (const Lit* const literal = std::get_if<Lit>(&defined[index]))
      comparisons_.emplace(literal->dimacs(), &std::get<LinearRow>(rule));
  }
  opb_.meaning = [this](Var variable) { return comparison_of(variable); };
}

std::string RowSpelling::boolean_row(Row row, std::span<const Lit> clause) {
  budget_ = most_definitions;
  if (row.kind == Row::Kind::general) return opb_.comparison(model_.general[row.index]);
  if (row.kind == Row::Kind::weighted) return opb_.whole(model_.weighted[row.index]);
  if (row.kind == Row::Kind::constraint) return opb_.whole(model_.constraints[row.index]);
  const bool is_lone = clause.size() == 1 && !clause.front().negative();
  const auto meant = is_lone ? comparison_of(clause.front().var()) : std::nullopt;
  return meant ? *meant : opb_.whole(at_least(1, clause));
}

std::string RowSpelling::integer_row(std::size_t index) {
  budget_ = most_definitions;
  return std::visit([&](const auto& row) { return of(row); }, model_.integers.rows[index].rule);
}

std::string RowSpelling::listed(const auto& items) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + of(item);
  return text;
}

std::string RowSpelling::sum(std::span<const IntTerm> terms) {
  std::string text;
  for (const auto [coefficient, x] : terms)
    text += (coefficient < 0 ? "" : "+") + std::to_string(coefficient) + " " + of(x) + " ";
  return text;
}

std::optional<std::string> RowSpelling::comparison_of(Var variable) {
  const auto found = comparisons_.find(variable.number());
  if (found == comparisons_.end() || --budget_ < 0) return std::nullopt;
  return of(LinearRow{found->second->terms, found->second->relation, found->second->bound});
}

/// What the row says of its result, or of the last term of its equality, whose factor is -1.
std::string RowSpelling::expression(const IntegerRow::Rule& rule) {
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

std::string RowSpelling::of(const LinearRow& row) {
  return of(row.condition) + sum(row.terms) + opb_.comparison({{}, row.relation, row.bound});
}
std::string RowSpelling::of(const MemberRow& row) {
  return of(row.condition) + of(row.variable) + " in {" + listed(row.values.intervals()) + "}";
}
std::string RowSpelling::of(const AllDifferentRow& row) {
  return "all_different(" + listed(row.variables) + ")";
}
std::string RowSpelling::of(const ElementRow& row) {
  return of(row.result) + " = " + expression(row) + ", counted from " +
         std::to_string(row.first_index);
}
std::string RowSpelling::of(const TableRow& row) {
  return "(" + listed(row.variables) + ") in a table of " +
         std::to_string(row.tuples.size() / row.variables.size());
}
std::string RowSpelling::of(const OperationRow& row) {
  return of(row.result) + " = " + expression(row);
}
std::string RowSpelling::of(const DisjunctiveRow& row) {
  return "disjunctive(" + listed(row.tasks) + ")";
}
std::string RowSpelling::of(const CumulativeRow& row) {
  return "cumulative([" + listed(row.tasks) + "], [" + listed(row.demands) + "], " +
         of(row.capacity) + ")";
}

std::string RowSpelling::of(Int x) {
  if (const auto name = names_.find(x); name != names_.end()) return name->second;
  if (const auto found = expressions_.find(x); found != expressions_.end() && --budget_ >= 0)
    return expression(*found->second);
  const auto& [domain, name, literal] = model_.integers[x];
  if (!name.empty()) return name;
  if (!literal && !domain.empty() && domain.is_fixed()) return std::to_string(domain.min());
  if (!literal) return "i" + std::to_string(index_of(x) + 1);
  std::string text = opb_.literal(*literal);
  text.pop_back();
  return text;
}

std::string RowSpelling::of(const std::optional<Condition>& condition) {
  if (!condition) return "";
  return opb_.literal(condition->literal) + (condition->both_ways ? "<==> " : "==> ");
}

std::string RowSpelling::of(Task task) { return of(task.start) + " for " + of(task.duration); }

std::string RowSpelling::of(Domain::Interval run) {
  if (run.low == run.high) return std::to_string(run.low);
  const auto end = [](Value at) { return std::abs(at) == no_bound ? "" : std::to_string(at); };
  return end(run.low) + ".." + end(run.high);
}

}  // namespace amk
