#include <amk/cnf/names.hpp>
#include <amk/problems/readers/lp_tokens.hpp>

#include <fmt/format.h>

#include <unordered_set>
#include <utility>

namespace amk {
namespace {

class LpReader {
 public:
  explicit LpReader(Scanner& in) : in_(in), tokens_(in) {}

  Mip read() && {
    mip_.objective.where = tokens_.peek().where;
    tokens_.is_lp_solve() ? read_statements() : read_sections();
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

  bool at_term() const { return tokens_.at(sign) || tokens_.at(number) || tokens_.at(name); }
  bool at_word(std::string_view word) const { return same_name(tokens_.peek().text, word); }

  std::size_t read_column() {
    const LpToken token = tokens_.expect(name, "a variable");
    return mip_.column(token.text, token.where);
  }

  bool read_is_negative() {
    bool is_negative = false;
    while (tokens_.at(sign)) is_negative ^= tokens_.take().number.digits < 0;
    return is_negative;
  }

  MipNumber read_number(std::string_view what) {
    const bool is_negative = read_is_negative();
    const MipNumber value = tokens_.expect(number, what).number;
    return is_negative ? -value : value;
  }

  Mip::Term read_term() {
    const bool is_negative = read_is_negative();
    if (!at_term()) tokens_.expected("a term such as 3 x");
    Mip::Term term{tokens_.at(number) ? tokens_.take().number : MipNumber{1}};
    if (tokens_.at(name)) term.column = read_column();
    if (is_negative) term.factor = -term.factor;
    return term;
  }

  Terms read_sum() {
    Terms terms{read_term()};
    while (tokens_.at(sign)) terms.push_back(read_term());
    return terms;
  }

  Relation read_relation() { return tokens_.expect(relation, "+, -, <=, >= or =").relation; }

  /// The end of `1 <= x + y <= 2`, whose first relation was `first`.
  void read_range_end(MipBounds& range, Relation first) {
    if (first == Relation::equal || !tokens_.at(relation) || tokens_.peek().relation != first) {
      tokens_.expected("the second <= or >= of a range such as 1 <= x + y <= 2");
    }
    tokens_.take();
    range.set(first, read_number("a number as the bound"));
  }

  Mip::Row start_row() {
    Mip::Row row{tokens_.peek().where};
    if (tokens_.at(label)) row.label = tokens_.take().text;
    return row;
  }

  // CPLEX's dialect has sections under headings.

  void read_sections() {
    mip_.maximize = tokens_.take().kind == maximize;
    tokens_.accept(label);
    if (at_term()) mip_.objective.terms = read_sum();
    while (!tokens_.accept(end)) read_section();
    if (!tokens_.at(end_of_file)) tokens_.expected("nothing after End");
  }

  void read_section() {
    if (tokens_.accept(rows)) {
      while (at_term() || tokens_.at(label)) read_row();
    } else if (tokens_.accept(bounds)) {
      while (at_term()) read_bound();
    } else if (tokens_.accept(integers)) {
      while (tokens_.at(name)) mip_.columns[read_column()].is_integer = true;
    } else if (tokens_.accept(binaries)) {
      while (tokens_.at(name)) mip_.columns[read_column()].is_binary = true;
    } else {
      // Some programs write the headings of sections that are empty.
      const LpToken heading =
          tokens_.expect(unsupported_section, "Subject To, Bounds, General, Binary or End");
      if (at_term() || tokens_.at(label)) refuse_section(heading);
    }
  }

  [[noreturn]] void refuse_section(const LpToken& heading) const {
    in_.fail(heading.where, fmt::format("amk takes no {} section", quoted_word(heading.text)));
  }

  void read_row() {
    Mip::Row row = start_row();
    read_comparison(row);
    if (tokens_.at(arrow)) {
      const auto [value, upper] = std::exchange(row.bounds, {});
      if (!is_variable(row.terms) || value != upper ||
          (value != MipNumber{0} && value != MipNumber{1})) {
        in_.fail(row.where, "before -> stands a condition such as y = 1 or y = 0");
      }
      tokens_.take();
      row.indicator = {row.terms[0].column, value == MipNumber{1}};
      read_comparison(row);
    }
    if (at_term() && !tokens_.peek().starts_line) {
      tokens_.expected("the row's end: its right side is one number");
    }
    mip_.rows.push_back(std::move(row));
  }

  void read_comparison(Mip::Row& row) {
    row.terms = tokens_.at(relation) ? Terms() : read_sum();
    const Relation first = read_relation();
    if (!is_number(row.terms)) {
      return row.bounds.set(first, read_number("a number as the row's right side"));
    }
    row.bounds.set(mirrored(first), row.terms[0].factor);
    row.terms = read_sum();
    read_range_end(row.bounds, first);
  }

  void read_bound() {
    if (tokens_.at(name)) {
      MipBounds& own = mip_.columns[read_column()].bounds;
      if (at_word("free") && tokens_.accept(name)) {
        own = {};
        return;
      }
      const Relation stated = tokens_.expect(relation, "<=, >=, = or free").relation;
      return own.set(stated, read_number("a number as the bound"));
    }
    const MipNumber value = read_number("a bound such as 0 <= x <= 9");
    const Relation first = tokens_.expect(relation, "<=, >= or =").relation;
    MipBounds& own = mip_.columns[read_column()].bounds;
    own.set(mirrored(first), value);
    if (tokens_.at(relation)) read_range_end(own, first);
  }

  // lp_solve's dialect has statements that end in semicolons.

  void read_statements() {
    const auto at_any = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::any_of(words, [&](std::string_view word) { return at_word(word); });
    };
    mip_.maximize = at_any({"max", "maximize", "maximise"});
    if (!tokens_.at(label) || !(mip_.maximize || at_any({"min", "minimize", "minimise"}))) {
      tokens_.expected("Minimize or Maximize, or lp_solve's min: or max:");
    }
    tokens_.take();
    if (at_term()) mip_.objective.terms = read_sum();
    tokens_.expect(semicolon, "; after an objective in lp_solve's dialect, which has min: or max:");
    while (!tokens_.at(end_of_file)) {
      const bool has_word = tokens_.at(name);
      if (has_word && at_any({"sec", "sin", "sos", "sos1", "sos2"})) refuse_section(tokens_.peek());
      has_word&& at_any({"int", "bin", "free"}) ? read_declaration() : read_constraint();
      tokens_.expect(semicolon, ";");
    }
  }

  void read_declaration() {
    const bool is_free = at_word("free");
    const bool is_binary = at_word("bin");
    tokens_.take();
    do {
      const std::size_t index = read_column();
      Mip::Column& column = mip_.columns[index];
      if ((is_free || is_binary) && have_lower_bound_.insert(index).second)
        column.bounds.lower.reset();
      if (is_binary) column.bounds = {MipNumber{0}, MipNumber{1}};
      column.is_integer |= !is_free;
    } while (tokens_.accept(comma) || tokens_.at(name));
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
    const bool is_range = opens_with_number && tokens_.at(relation);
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
    if (is_lower && have_lower_bound_.insert(column).second) own.lower.reset();
    const auto [lower, upper] = row.bounds;
    if (!is_variable(row.terms) || (lower && own.lower) || (upper && own.upper)) return false;
    own = {lower ? lower : own.lower, upper ? upper : own.upper};
    return true;
  }

  Scanner& in_;
  LpTokens tokens_;
  Mip mip_;
  std::unordered_set<std::size_t> have_lower_bound_;
};

}  // namespace

Mip read_lp(Scanner& in) { return LpReader(in).read(); }

}  // namespace amk
