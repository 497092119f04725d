// From decimals to whole numbers. Every column is whole, so a row may be scaled to whole factors
// and its bounds then rounded inwards: that keeps exactly its solutions.

#include <amk/problems/readers/linear_sum.hpp>
#include <amk/problems/readers/mip.hpp>

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include <functional>
#include <map>

namespace amk {
namespace {

using Unbounded = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                boost::multiprecision::et_off>;

/// A number with so many places, and digits that reach this, was hardly typed by a person.
constexpr int rounded_places = 6;
constexpr std::int64_t rounded_digits = 100'000;

/// In units of ten to the `exponent`, which is at most the number's own.
Unbounded in_units(MipNumber number, int exponent) {
  return number.digits * pow(Unbounded(10), static_cast<unsigned>(number.exponent - exponent));
}

/// The divisor is positive.
Unbounded rounded_down(const Unbounded& number, const Unbounded& divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

/// A row or the objective in whole numbers, with each column once and no factor of 0.
struct WholeRow {
  std::vector<std::pair<std::size_t, Unbounded>> terms;
  Unbounded constant;
  std::optional<Unbounded> lower;
  std::optional<Unbounded> upper;
  /// The numbers count in units of ten to this.
  int exponent = 0;

  explicit WholeRow(const Mip::Row& row) {
    for (const Mip::Term& term : row.terms) exponent = std::min(exponent, term.factor.exponent);
    for (const std::optional<MipNumber>& bound : {row.bounds.lower, row.bounds.upper}) {
      if (bound) exponent = std::min(exponent, bound->exponent);
    }
    std::map<std::size_t, std::size_t> places;
    for (const auto& [factor, column] : row.terms) {
      if (column == Mip::Term::constant) {
        constant += in_units(factor, exponent);
        continue;
      }
      const auto [place, is_new] = places.try_emplace(column, terms.size());
      if (is_new) terms.emplace_back(column, 0);
      terms[place->second].second += in_units(factor, exponent);
    }
    std::erase_if(terms, [](const auto& term) { return term.second == 0; });
    if (row.bounds.lower) lower = in_units(*row.bounds.lower, exponent) - constant;
    if (row.bounds.upper) upper = in_units(*row.bounds.upper, exponent) - constant;
  }

  bool is_equality() const { return lower && lower == upper; }

  /// For an equality: whether the term's column is whole wherever the others are.
  bool makes_whole(const Unbounded& factor) const {
    return *lower % factor == 0 &&
           std::ranges::all_of(terms, [&](const auto& term) { return term.second % factor == 0; });
  }

  void divide_by_common_factor() {
    Unbounded common = 0;
    for (const auto& [column, factor] : terms) {
      if (common != 1) common = gcd(common, abs(factor));
    }
    if (common <= 1) return;
    for (auto& [column, factor] : terms) factor /= common;
    if (lower) lower = -rounded_down(-*lower, common);
    if (upper) upper = rounded_down(*upper, common);
  }
};

/// A column is whole if it is declared so, is fixed at a whole number, or is the last one not known
/// to be so in an equality whose other numbers its factor divides. `lines` gets that of the
/// equality for each such column.
std::vector<bool> whole_columns(const Mip& mip, std::map<std::size_t, std::uint64_t>& lines) {
  std::vector<bool> is_whole;
  for (const auto& [where, bounds, is_integer, is_binary] : mip.columns) {
    const bool is_fixed = bounds.lower && bounds.lower == bounds.upper;
    is_whole.push_back(is_integer || is_binary || (is_fixed && bounds.lower->exponent >= 0));
  }
  if (std::ranges::all_of(is_whole, std::identity())) return is_whole;

  std::vector<WholeRow> equalities;
  std::vector<std::uint64_t> line_of;
  std::vector<int> open_columns;
  std::vector<std::vector<std::size_t>> equalities_with(is_whole.size());
  std::vector<std::size_t> ready;
  for (const Mip::Row& stated : mip.rows) {
    WholeRow row(stated);
    if (stated.indicator || !row.is_equality()) continue;
    int& open = open_columns.emplace_back(0);
    for (const auto& [column, factor] : row.terms) {
      if (is_whole[column]) continue;
      equalities_with[column].push_back(equalities.size());
      ++open;
    }
    if (open == 1) ready.push_back(equalities.size());
    equalities.push_back(std::move(row));
    line_of.push_back(stated.where.line);
  }
  while (!ready.empty()) {
    const std::size_t index = ready.back();
    const WholeRow& row = equalities[index];
    ready.pop_back();
    const auto last =
        std::ranges::find_if(row.terms, [&](auto& term) { return !is_whole[term.first]; });
    if (last == row.terms.end() || !row.makes_whole(last->second)) continue;
    is_whole[last->first] = true;
    lines.emplace(last->first, line_of[index]);
    for (const std::size_t other : equalities_with[last->first]) {
      if (--open_columns[other] == 1) ready.push_back(other);
    }
  }
  return is_whole;
}

class MipTranslator {
 public:
  MipTranslator(const Mip& mip, const Scanner& in) : mip_(mip), in_(in) {}

  Model run(ObjectiveLine objective) && {
    const std::vector<bool> is_whole = whole_columns(mip_, equality_lines_);
    for (std::size_t index = 0; index < is_whole.size(); ++index) {
      const Position where = mip_.columns[index].where;
      if (!is_whole[index]) {
        in_.fail(where,
                 fmt::format("{} is continuous, and amk takes only whole numbers; declare it "
                             "an integer if it may be one",
                             name_of(index)));
      }
      in_.blaming(where, [&] { add_column(index); });
    }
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

  static Weight narrow(const Unbounded& number) {
    if (abs(number) <= max_weight_sum) return number.convert_to<Weight>();
    throw LimitError("scaled to whole numbers, this row has a number past 2^63 - 2, the limit");
  }

  static Number as_number(const Unbounded& number) {
    if (abs(number) <= max_weight_sum) return {narrow(number)};
    return {WeightedConstraint::unbounded * number.sign(), abs(number).str()};
  }

  /// Says it once, at the first of the rows that has such a number.
  void tell_of_number(std::span<const Mip::Row> rows, auto is_such,
                      std::string_view message) const {
    for (const auto& [where, label, terms, bounds, indicator] : rows) {
      if (std::ranges::any_of(terms, is_such, &Mip::Term::factor) ||
          std::invoke(is_such, bounds.lower.value_or(MipNumber{})) ||
          std::invoke(is_such, bounds.upper.value_or(MipNumber{}))) {
        return in_.notify(where, message);
      }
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

  void add_column(std::size_t index) {
    const Mip::Column& column = mip_.columns[index];
    const std::string& name = mip_.names.names()[index];
    WholeRow row({.where = {}, .terms = {{MipNumber{1}, index}}, .bounds = column.bounds});
    row.divide_by_common_factor();
    if (column.is_binary) {
      row.lower = std::max<Unbounded>(row.lower.value_or(0), 0);
      row.upper = std::min<Unbounded>(row.upper.value_or(1), 1);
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
    row.divide_by_common_factor();
    std::optional<Lit> guard;
    if (stated.indicator) {
      guard = variables_[stated.indicator->column].literal;
      if (!guard) {
        in_.fail(stated.where,
                 name_of(stated.indicator->column) + " stands before ->, so it must be binary");
      }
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

  void add_comparison(const WholeRow& row, Relation relation, const Unbounded& bound,
                      std::optional<Lit> guard, const RowSource& source) {
    const auto is_boolean = [&](const auto& term) {
      return variables_[term.first].literal.has_value();
    };
    if (std::ranges::all_of(row.terms, is_boolean)) {
      sum_.clear();
      for (const auto& [column, factor] : row.terms) {
        sum_.add(as_number(factor), {&*variables_[column].literal, 1});
      }
      GeneralRow& compared = sum_.compared(relation, as_number(bound));
      if (guard) compared.conditions.push_back(*guard);
      return model_.add(compared, source);
    }
    LinearRow linear{{}, relation, narrow(bound)};
    for (const auto& [column, factor] : row.terms) {
      auto& [literal, integer] = variables_[column];
      if (!integer) integer = model_.integers.add_literal(*literal);
      linear.terms.push_back({narrow(factor), *integer});
    }
    if (guard) linear.condition = Condition{*guard};
    model_.integers.add(std::move(linear), std::string(source.label), source.line);
  }

  void set_objective(const WholeRow& row) {
    model_.decimals = -row.exponent;
    Polynomial booleans;
    IntegerObjective integers{.terms = {}, .maximize = mip_.maximize};
    for (const auto& [column, factor] : row.terms) {
      const auto& [literal, integer] = variables_[column];
      if (literal) booleans.terms.push_back({narrow(factor), *literal});
      if (!literal) integers.terms.push_back({narrow(factor), *integer});
    }
    mip_.maximize ? model_.maximize(booleans, narrow(row.constant))
                  : model_.minimize(booleans, narrow(row.constant));
    if (!integers.terms.empty()) model_.integers.objective = std::move(integers);
  }

  const Mip& mip_;
  const Scanner& in_;
  Model model_;
  LinearSum sum_;
  std::vector<Variable> variables_;
  std::map<std::size_t, std::uint64_t> equality_lines_;
};

}  // namespace

Model model_of(const Mip& mip, const Scanner& in, ObjectiveLine objective) {
  return MipTranslator(mip, in).run(objective);
}

}  // namespace amk
