#include <amk/problems/readers/lp_tokens.hpp>

#include <fmt/format.h>

#include <utility>

namespace amk {
namespace {

class LpReader {
 public:
  explicit LpReader(Scanner& in) : in_(in), next_(next_lp_token(in, false)) {}

  Mip read() && {
    mip_.objective.where = next_.where;
    is_lp_solve_ = !at(minimize) && !at(maximize);
    is_lp_solve_ ? read_statements() : read_sections();
    return std::move(mip_);
  }

 private:
  using enum LpToken::Kind;
  using Terms = std::vector<Mip::Term>;

  static bool is_constant(const Mip::Term& term) { return term.column == Mip::Term::constant; }
  static bool is_number(const Terms& terms) { return terms.size() == 1 && is_constant(terms[0]); }
  static bool is_variable(const Terms& terms) {
    return terms.size() == 1 && !is_constant(terms[0]) && terms[0].factor == MipNumber{1};
  }

  bool at(LpToken::Kind kind) const { return next_.kind == kind; }
  LpToken take() { return std::exchange(next_, next_lp_token(in_, is_lp_solve_)); }
  bool accept(LpToken::Kind kind) {
    if (!at(kind)) return false;
    take();
    return true;
  }
  LpToken expect(LpToken::Kind kind, std::string_view what) {
    if (!at(kind)) expected(what);
    return take();
  }
  [[noreturn]] void expected(std::string_view what) const {
    const std::string found = at(end_of_file) ? in_.found() : quoted_word(next_.text);
    in_.fail(next_.where, fmt::format("expected {}, but found {}", what, found));
  }

  bool at_term() const { return at(sign) || at(number) || at(name); }
  bool at_any(std::initializer_list<std::string_view> words) const {
    return is_one_of(next_.text, words);
  }

  std::size_t read_column() {
    const LpToken token = expect(name, "a variable");
    return mip_.column(token.text, token.where);
  }

  bool read_is_negative() {
    bool is_negative = false;
    while (at(sign)) is_negative ^= take().text == "-";
    return is_negative;
  }

  MipNumber read_number(std::string_view what) {
    const bool is_negative = read_is_negative();
    const MipNumber value = expect(number, what).number;
    return is_negative ? -value : value;
  }

  Mip::Term read_term() {
    const bool is_negative = read_is_negative();
    if (!at_term()) expected("a term such as 3 x");
    Mip::Term term{at(number) ? take().number : MipNumber{1}};
    if (at(name)) term.column = read_column();
    if (is_negative) term.factor = -term.factor;
    return term;
  }

  Terms read_sum() {
    Terms terms{read_term()};
    while (at(sign)) terms.push_back(read_term());
    return terms;
  }

  Relation read_relation() { return expect(relation, "+, -, <=, >= or =").relation; }

  /// The end of `1 <= x + y <= 2`, whose first relation was `first`.
  void read_range_end(MipBounds& range, Relation first) {
    if (first == Relation::equal || !at(relation) || next_.relation != first) {
      expected("the second <= or >= of a range such as 1 <= x + y <= 2");
    }
    take();
    range.set(first, read_number("a number as the bound"));
  }

  Mip::Row start_row() {
    Mip::Row row{next_.where};
    if (at(label)) row.label = take().text;
    return row;
  }

  // CPLEX's dialect has sections under headings.

  void read_sections() {
    mip_.maximize = take().kind == maximize;
    accept(label);
    if (at_term()) mip_.objective.terms = read_sum();
    while (!accept(end)) read_section();
    if (!at(end_of_file)) expected("nothing after End");
  }

  void read_section() {
    if (accept(rows)) {
      while (at_term() || at(label)) read_row();
    } else if (accept(bounds)) {
      while (at_term()) read_bound();
    } else if (accept(integers)) {
      while (at(name)) mip_.columns[read_column()].is_integer = true;
    } else if (accept(binaries)) {
      while (at(name)) mip_.columns[read_column()].is_binary = true;
    } else {
      // Some programs write the headings of sections that are empty.
      const LpToken heading =
          expect(unsupported_section, "Subject To, Bounds, General, Binary or End");
      if (at_term() || at(label)) refuse_section(heading);
    }
  }

  [[noreturn]] void refuse_section(const LpToken& heading) const {
    in_.fail(heading.where, fmt::format("amk takes no {} section", quoted_word(heading.text)));
  }

  void read_row() {
    Mip::Row row = start_row();
    read_comparison(row);
    if (at(arrow)) {
      const auto [value, upper] = std::exchange(row.bounds, {});
      if (!is_variable(row.terms) || value != upper ||
          (value != MipNumber{0} && value != MipNumber{1})) {
        in_.fail(row.where, "before -> stands a condition such as y = 1 or y = 0");
      }
      take();
      row.indicator = {row.terms[0].column, value == MipNumber{1}};
      read_comparison(row);
    }
    if (at_term() && !next_.starts_line) {
      expected("the row's end: its right side is one number");
    }
    mip_.rows.push_back(std::move(row));
  }

  void read_comparison(Mip::Row& row) {
    row.terms = at(relation) ? Terms() : read_sum();
    const Relation first = read_relation();
    if (!is_number(row.terms)) {
      return row.bounds.set(first, read_number("a number as the row's right side"));
    }
    row.bounds.set(mirrored(first), row.terms[0].factor);
    row.terms = read_sum();
    read_range_end(row.bounds, first);
  }

  void read_bound() {
    if (at(name)) {
      MipBounds& own = mip_.columns[read_column()].bounds;
      if (at_any({"free"}) && accept(name)) {
        own = {};
        return;
      }
      const Relation stated = expect(relation, "<=, >=, = or free").relation;
      return own.set(stated, read_number("a number as the bound"));
    }
    const MipNumber value = read_number("a bound such as 0 <= x <= 9");
    const Relation first = expect(relation, "<=, >= or =").relation;
    MipBounds& own = mip_.columns[read_column()].bounds;
    own.set(mirrored(first), value);
    if (at(relation)) read_range_end(own, first);
  }

  // lp_solve's dialect has statements that end in semicolons.

  void read_statements() {
    mip_.maximize = at_any({"max", "maximize", "maximise"});
    if (!at(label) || !(mip_.maximize || at_any({"min", "minimize", "minimise"}))) {
      expected("Minimize or Maximize, or lp_solve's min: or max:");
    }
    take();
    if (at_term()) mip_.objective.terms = read_sum();
    expect(semicolon, "; after an objective in lp_solve's dialect, which has min: or max:");
    while (!at(end_of_file)) {
      if (at(name) && at_any({"sec", "sin", "sos", "sos1", "sos2"})) refuse_section(next_);
      const bool declares = at(name) && at_any({"int", "bin", "free"});
      declares ? read_declaration() : read_constraint();
      expect(semicolon, ";");
    }
  }

  void read_declaration() {
    const bool is_free = at_any({"free"});
    const bool is_binary = at_any({"bin"});
    take();
    do {
      Mip::Column& column = mip_.columns[read_column()];
      if ((is_free || is_binary) && !std::exchange(column.has_own_lower, true))
        column.bounds.lower.reset();
      if (is_binary) column.bounds = {MipNumber{0}, MipNumber{1}};
      column.is_integer |= !is_free;
    } while (accept(comma) || at(name));
  }

  void read_constraint() {
    Mip::Row row = start_row();
    row.terms = read_sum();
    Relation stated = read_relation();
    Terms right = read_sum();
    const bool opens_with_number = is_number(row.terms);
    if (opens_with_number) {
      std::swap(row.terms, right);
      stated = mirrored(stated);
    }
    if (!is_number(right)) {
      for (const auto& [factor, column] : right) row.terms.push_back({-factor, column});
      right.assign(1, {});
    }
    row.bounds.set(stated, right[0].factor);
    const bool is_range = opens_with_number && at(relation);
    if (is_range) read_range_end(row.bounds, mirrored(stated));
    if (row.label.empty() && take_as_bound(row, is_range ? Relation::equal : stated)) return;
    mip_.rows.push_back(std::move(row));
  }

  /// A relation on one variable is a bound. The first lower one replaces that of 0, so `x >= -5`
  /// lets x be negative. Returns false unless the variable's bounds now say all that the row does.
  bool take_as_bound(const Mip::Row& row, Relation sides) {
    if (std::ranges::count_if(row.terms, std::not_fn(is_constant)) != 1) return false;
    const auto [factor, column] = *std::ranges::find_if_not(row.terms, is_constant);
    if (factor.digits == 0) return false;
    MipBounds& own = mip_.columns[column].bounds;
    const bool is_lower = (factor.digits < 0 ? mirrored(sides) : sides) != Relation::at_most;
    if (is_lower && !std::exchange(mip_.columns[column].has_own_lower, true)) own.lower.reset();
    const auto [lower, upper] = row.bounds;
    if (!is_variable(row.terms) || (lower && own.lower) || (upper && own.upper)) return false;
    own = {lower ? lower : own.lower, upper ? upper : own.upper};
    return true;
  }

  Scanner& in_;
  LpToken next_;
  bool is_lp_solve_ = false;
  Mip mip_;
};

}  // namespace

Mip read_lp(Scanner& in) { return LpReader(in).read(); }

}  // namespace amk
