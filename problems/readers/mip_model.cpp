// From decimals to whole numbers. Every column is whole, so a row may be scaled to whole factors
// and its bounds then rounded inwards: that keeps exactly its solutions.

#include <amk/problems/readers/exact.hpp>
#include <amk/problems/readers/mip.hpp>

#include <fmt/format.h>

#include <deque>
#include <functional>
#include <map>

namespace amk {
namespace {

/// A number with so many places, and digits that reach this, was hardly typed by a person.
constexpr int rounded_places = 6;
constexpr std::int64_t rounded_digits = 100'000;

void for_each_number(const Mip::Row& row, auto visit) {
  for (const Mip::Term& term : row.terms) visit(term.factor);
  if (row.bounds.lower) visit(*row.bounds.lower);
  if (row.bounds.upper) visit(*row.bounds.upper);
}

/// A row or the objective in whole numbers, with each column once and no factor of 0.
struct WholeRow {
  std::vector<std::size_t> columns;
  std::vector<Exact> factors;
  Exact constant;
  std::optional<Exact> lower;
  std::optional<Exact> upper;
  /// The numbers count in units of ten to this.
  int exponent = 0;

  explicit WholeRow(const Mip::Row& row) {
    for_each_number(row, [&](MipNumber number) { exponent = std::min(exponent, number.exponent); });
    columns.reserve(row.terms.size());
    factors.reserve(row.terms.size());
    std::map<std::size_t, Exact> sums;
    for (const auto& [factor, column] : row.terms) sums[column] += in_units(factor);
    constant = std::exchange(sums[Mip::Term::constant], 0);
    for (const Mip::Term& term : row.terms) {
      Exact& sum = sums[term.column];
      if (sum == 0) continue;
      columns.push_back(term.column);
      factors.push_back(std::exchange(sum, 0));
    }
    if (row.bounds.lower) lower = in_units(*row.bounds.lower) - constant;
    if (row.bounds.upper) upper = in_units(*row.bounds.upper) - constant;
  }

  Exact in_units(MipNumber number) const {
    return number.digits * pow(Exact(10), static_cast<unsigned>(number.exponent - exponent));
  }

  bool is_equality() const { return lower && lower == upper; }

  /// For an equality: whether a term's column is whole wherever the others are.
  bool makes_whole(const Exact& factor) const {
    return *lower % factor == 0 &&
           std::ranges::all_of(factors, [&](const Exact& other) { return other % factor == 0; });
  }

  void reduce() {
    const Exact common = divide_by_common_factor(factors);
    if (lower) lower = -rounded_down(-*lower, common);
    if (upper) upper = rounded_down(*upper, common);
  }
};

/// A column is whole if it is declared so, is fixed at a whole number, or is the last one not known
/// to be so in an equality whose other numbers its factor divides. `lines` gets that of the
/// equality for each such column.
std::vector<bool> whole_columns(const Mip& mip, std::map<std::size_t, std::uint64_t>& lines) {
  std::vector<bool> is_whole;
  is_whole.reserve(mip.columns.size());
  for (const Mip::Column& column : mip.columns) {
    const auto [lower, upper] = column.bounds;
    is_whole.push_back(column.is_integer || column.is_binary ||
                       (lower && lower == upper && lower->exponent >= 0));
  }
  if (std::ranges::all_of(is_whole, std::identity())) return is_whole;

  struct Equality {
    WholeRow row;
    std::uint64_t line;
    int open_columns = 0;
  };
  std::deque<Equality> equalities;
  std::vector<std::vector<Equality*>> equalities_with(is_whole.size());
  std::vector<const Equality*> ready;
  for (const Mip::Row& stated : mip.rows) {
    WholeRow row(stated);
    if (stated.indicator || !row.is_equality()) continue;
    Equality& added = equalities.emplace_back(Equality{std::move(row), stated.where.line});
    for (const std::size_t column : added.row.columns) {
      if (is_whole[column]) continue;
      equalities_with[column].push_back(&added);
      ++added.open_columns;
    }
    if (added.open_columns == 1) ready.push_back(&added);
  }
  while (!ready.empty()) {
    const auto& [row, line, open_columns] = *ready.back();
    ready.pop_back();
    for (std::size_t place = 0; place < row.columns.size(); ++place) {
      const std::size_t column = row.columns[place];
      if (is_whole[column] || !row.makes_whole(row.factors[place])) continue;
      is_whole[column] = true;
      lines.emplace(column, line);
      for (Equality* const other : equalities_with[column]) {
        if (--other->open_columns == 1) ready.push_back(other);
      }
    }
  }
  return is_whole;
}

class MipTranslator {
 public:
  MipTranslator(const Mip& mip, const Scanner& in) : mip_(mip), in_(in) {}

  Model run(ObjectiveLine objective) && {
    const std::vector<bool> is_whole = whole_columns(mip_, equality_lines_);
    for (std::size_t index = 0; index < is_whole.size(); ++index)
      in_.blaming(mip_.columns[index].where, [&] { add_column(index, is_whole[index]); });
    for (const Mip::Row& row : mip_.rows) in_.blaming(row.where, [&] { add_row(row); });
    std::ranges::sort(model_.whole_by);
    tell_of_numbers();
    in_.blaming(mip_.objective.where, [&] {
      set_objective(WholeRow(objective == ObjectiveLine::read ? mip_.objective : Mip::Row{}));
    });
    return std::move(model_);
  }

 private:
  /// A Boolean gets its integer when a row first mixes it with integers.
  struct Variable {
    std::optional<Lit> literal;
    std::optional<Int> integer;
  };

  std::string name_of(std::size_t column) const { return quoted_word(mip_.names.names()[column]); }

  static Weight narrow(const Exact& number) {
    if (abs(number) <= max_weight_sum) return number.convert_to<Weight>();
    throw LimitError("scaled to whole numbers, this row has a number past 2^63 - 2, the limit");
  }

  /// Says it once, at the first of the rows that has such a number.
  void tell_of_number(std::span<const Mip::Row> rows, auto is_such,
                      std::string_view message) const {
    for (const Mip::Row& row : rows) {
      bool has_such = false;
      for_each_number(row, [&](MipNumber number) { has_such |= std::invoke(is_such, number); });
      if (has_such) return in_.notify(row.where, message);
    }
  }

  void tell_of_numbers() const {
    for (const std::span<const Mip::Row> rows :
         {std::span(&mip_.objective, 1), std::span(mip_.rows)}) {
      tell_of_number(rows, &MipNumber::was_printed_double,
                     "notice: a printed double such as 0.10000000000000001 is read as the short "
                     "decimal that it stands for");
    }
    // Other solvers have a tolerance, under which three times 0.333333333333 is 1.
    const auto looks_rounded = [](MipNumber number) {
      return number.exponent <= -rounded_places && std::abs(number.digits) >= rounded_digits;
    };
    tell_of_number(
        mip_.rows, looks_rounded,
        "warning: a number of this row looks rounded; amk takes it exactly, with no tolerance");
  }

  void note_equality(std::uint64_t line, std::size_t column) {
    const auto found = equality_lines_.find(column);
    if (found != equality_lines_.end()) model_.whole_by.push_back({line, found->second});
  }

  void add_column(std::size_t index, bool is_whole) {
    if (!is_whole) {
      throw InputError(name_of(index) +
                       " is continuous, and amk takes only whole numbers; declare it an integer if "
                       "it may be one");
    }
    const Mip::Column& column = mip_.columns[index];
    const std::string& name = mip_.names.names()[index];
    WholeRow row({.where = {}, .terms = {{MipNumber{1}, index}}, .bounds = column.bounds});
    row.reduce();
    if (column.is_binary) {
      row.lower = std::max<Exact>(row.lower.value_or(0), 0);
      row.upper = std::min<Exact>(row.upper.value_or(1), 1);
    }
    if (row.lower && row.upper && *row.lower > *row.upper) note_equality(0, index);
    check_variable_count(static_cast<int>(index) + 1);
    const bool is_boolean = row.lower && row.upper && *row.lower >= 0 && *row.upper <= 1;
    if (is_boolean) {
      variables_.push_back({Lit(++model_.variables), std::nullopt});
      model_.names.push_back(name);
      if (row.lower == 0) row.lower.reset();
      if (row.upper == 1) row.upper.reset();
      return add_bounds(row, std::nullopt, {column.where.line, domain_label});
    }
    if (abs(row.lower.value_or(0)) > max_value || abs(row.upper.value_or(0)) > max_value) {
      throw LimitError(fmt::format("{} has a bound past 10^18, the limit", name_of(index)));
    }
    const Domain domain(narrow(row.lower.value_or(-no_bound)),
                        narrow(row.upper.value_or(no_bound)));
    variables_.push_back({std::nullopt, model_.integers.add_variable({domain, name})});
  }

  void add_row(const Mip::Row& stated) {
    for (const Mip::Term& term : stated.terms) note_equality(stated.where.line, term.column);
    if (stated.indicator) note_equality(stated.where.line, stated.indicator->column);
    WholeRow row(stated);
    row.reduce();
    std::optional<Lit> guard;
    if (stated.indicator) {
      guard = variables_[stated.indicator->column].literal;
      if (!guard)
        throw InputError(name_of(stated.indicator->column) +
                         " stands before ->, so it must be binary");
      if (!stated.indicator->value) guard = ~*guard;
    }
    // The halves of a range are known for one row by their label.
    const bool needs_label = stated.label.empty() && row.lower && row.upper && !row.is_equality();
    const std::string label = needs_label ? fmt::format("R{}", &stated - mip_.rows.data() + 1)
                                          : std::string(stated.label);
    add_bounds(row, guard, {stated.where.line, label});
  }

  void add_bounds(const WholeRow& row, std::optional<Lit> guard, const RowSource& source) {
    if (row.is_equality()) return add_comparison(row, Relation::equal, *row.lower, guard, source);
    if (row.lower) add_comparison(row, Relation::at_least, *row.lower, guard, source);
    if (row.upper) add_comparison(row, Relation::at_most, *row.upper, guard, source);
  }

  void add_comparison(const WholeRow& row, Relation relation, const Exact& bound,
                      std::optional<Lit> guard, const RowSource& source) {
    if (std::ranges::all_of(row.columns,
                            [&](std::size_t x) { return variables_[x].literal.has_value(); })) {
      GeneralRow general{{}, relation};
      for (const std::size_t x : row.columns)
        general.sum.terms.push_back({0, *variables_[x].literal});
      set_numbers(general, row.factors, bound);
      if (guard) general.conditions.push_back(*guard);
      return model_.add(general, source);
    }
    LinearRow linear{{}, relation, narrow(bound)};
    for (std::size_t place = 0; place < row.columns.size(); ++place) {
      auto& [literal, integer] = variables_[row.columns[place]];
      if (!integer) integer = model_.integers.add_literal(*literal);
      linear.terms.push_back({narrow(row.factors[place]), *integer});
    }
    if (guard) linear.condition = Condition{*guard};
    model_.integers.add(std::move(linear), std::string(source.label), source.line);
  }

  void set_objective(const WholeRow& row) {
    model_.decimals = -row.exponent;
    Polynomial booleans;
    IntegerObjective integers{.terms = {}, .maximize = mip_.maximize};
    for (std::size_t place = 0; place < row.columns.size(); ++place) {
      const auto& [literal, integer] = variables_[row.columns[place]];
      if (literal) booleans.terms.push_back({narrow(row.factors[place]), *literal});
      if (!literal) integers.terms.push_back({narrow(row.factors[place]), *integer});
    }
    mip_.maximize ? model_.maximize(booleans, narrow(row.constant))
                  : model_.minimize(booleans, narrow(row.constant));
    if (!integers.terms.empty()) model_.integers.objective = std::move(integers);
  }

  const Mip& mip_;
  const Scanner& in_;
  Model model_;
  std::vector<Variable> variables_;
  std::map<std::size_t, std::uint64_t> equality_lines_;
};

}  // namespace

Model model_of(const Mip& mip, const Scanner& in, ObjectiveLine objective) {
  return MipTranslator(mip, in).run(objective);
}

}  // namespace amk
