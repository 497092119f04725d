#include <amk/problems/readers/formats.hpp>
#include <amk/problems/readers/header_counts.hpp>
#include <amk/problems/readers/linear_sum.hpp>
#include <amk/problems/readers/opb_variables.hpp>

#include <fmt/format.h>

#include <cctype>

namespace amk {
namespace {

/// `y ==> C`, `y <== C` or `y <==> C`, as proof-logging tools write them.
enum class Arrow { none, implies, follows, both };

/// Refuses what is likelier a slip than a name, since a slip would become a new, free variable.
bool is_name(std::string_view word) {
  const auto is_allowed = [](unsigned char letter) {
    return !std::iscntrl(letter) && letter != '+' && letter != '~';
  };
  // No-break and typographic spaces, dashes, the minus sign and the byte-order mark, in UTF-8.
  const auto lookalikes = {"\xC2\xA0", "\xE2\x80", "\xE2\x88\x92", "\xE3\x80\x80", "\xEF\xBB\xBF"};
  return !word.empty() && std::ranges::all_of(word, is_allowed) && !word.ends_with(',') &&
         !word.ends_with('-') && std::ranges::none_of(lookalikes, [&](const char* lookalike) {
           return word.find(lookalike) != std::string_view::npos;
         });
}

class OpbReader {
 public:
  OpbReader(Scanner& in, ObjectiveLine objective) : in_(in), objective_line_(objective) {}

  Model read() {
    while (in_.skip_space() && in_.accept("*")) read_opening_comment();
    while (in_.skip_space()) {
      if (in_.accept("*")) {
        in_.skip_line();
      } else {
        read_statement();
      }
    }
    if (start_.line == 0 && !header_.constraints_at)
      in_.fail("the file has only comments: is it truncated?");
    header_.compare(in_, variables_.count(), constraints_);
    variables_.finish(model_, header_.variables, in_);
    return std::move(model_);
  }

 private:
  enum class Goal { none, objective, soft_constraints };

  /// The header is a comment, `* #variable= 5 #constraint= 3`, and so is a name that amk has
  /// written for a numbered variable, `* #name= 3 ann`.
  void read_opening_comment() {
    if (accept_header_key("#name")) {
      const std::int64_t number = in_.integer("a variable's number");
      if (!in_.skip_blanks()) in_.expected("the variable's name");
      variables_.set_name(number, in_.name());
    }
    if (accept_header_key("#variable")) header_.read_variables(in_);
    if (accept_header_key("#constraint")) header_.read_constraints(in_);
    in_.skip_line();
  }

  bool accept_header_key(std::string_view key) {
    return in_.skip_blanks() && in_.accept(key) && in_.skip_blanks() && in_.accept("=") &&
           in_.skip_blanks() && in_.at_digit();
  }

  void read_statement() {
    start_ = in_.position();
    sum_.clear();
    label_.clear();
    in_.at_number() ? read_hard_constraint() : read_marked_statement();
    is_surely_opb_ = true;
  }

  void read_marked_statement() {
    if (in_.accept("@")) {
      label_ = in_.name();
      next_token();
    }
    if (accept("min:")) return read_objective(false);
    if (accept("max:")) return read_objective(true);
    if (accept("soft:")) return read_top();
    if (accept("preserved:")) return read_preserved();
    if (accept("[")) return read_soft_constraint();
    read_hard_constraint();
  }

  /// Literals at a constraint's start are a condition if an arrow follows, and else a term.
  Arrow read_opening_literals() {
    if (!at_literal()) return Arrow::none;
    read_factors(false);
    if (factors_.size() > 1 && in_.at("<==")) in_.fail("only one literal may stand before <==");
    conditions_ = factors_;
    if (accept("==>")) return Arrow::implies;
    if (accept("<==>")) return Arrow::both;
    if (accept("<==")) return Arrow::follows;
    sum_.add({1}, factors_);
    return Arrow::none;
  }

  GeneralRow& read_comparison() {
    std::optional<Relation> relation;
    while (in_.at_number() || !(relation = accept_relation(in_))) {
      if (!at_term()) expected("a term such as +1 x1, or >=, <= or =");
      read_term();
    }
    next_token();
    const Number bound = read_number("a number as the bound");
    expect_end("the bound");
    ++constraints_;
    return sum_.compared(*relation, bound);
  }

  /// A number closes a statement, so the line's end will do for `;`. The file's end will only if
  /// the statement before had none either, or a cut through the last bound would go unnoticed.
  void expect_end(std::string_view after) {
    const Position where = in_.position();
    skip_comments();
    const bool may_lack_it =
        in_.position().line > where.line || (omits_semicolons_ && in_.peek() == '\0');
    omits_semicolons_ = !in_.accept(";");
    if (!omits_semicolons_ || may_lack_it) return;
    next_token();
    in_.fail(where, fmt::format("expected ; after {}, but found {}", after, in_.found()));
  }

  void read_hard_constraint() {
    const Arrow arrow = read_opening_literals();
    GeneralRow& row = read_comparison();
    if (arrow != Arrow::none) row.conditions = conditions_;
    row.is_equivalence = arrow == Arrow::both;
    if (arrow == Arrow::follows) {
      row.conditions.front() = ~row.conditions.front();
      row.relation = opposite(row.relation);
    }
    add(row);
  }

  void add(const GeneralRow& row) { model_.add(row, {start_.line, label_}); }

  /// `[3] constraint`
  void read_soft_constraint() {
    if (goal_ != Goal::soft_constraints) set_goal(Goal::soft_constraints);
    const Position where = in_.position();
    const Number cost = in_.number("a number as the cost", ']');
    if (cost.value < 0) in_.fail(where, "the cost of a soft constraint cannot be negative");
    next_token();
    if (!accept("]")) in_.expected("] after the cost");
    if (read_opening_literals() != Arrow::none)
      in_.fail(start_, "a soft constraint takes no ==> or <==");
    GeneralRow& row = read_comparison();
    in_.blaming(where, [&] {
      if (!top_ || !reaches(cost, *top_)) row.weight = to_cost_units(model_, cost);
      add(row);
    });
  }

  /// `soft: TOP ;` or `soft: ;`
  void read_top() {
    if (goal_ == Goal::soft_constraints) {
      in_.fail(start_, "soft: stands once, before the soft constraints");
    }
    set_goal(Goal::soft_constraints);
    model_.objective.emplace();
    if (in_.accept(";")) return;
    top_ = read_number("a number as the top cost, or ;");
    model_.top = to_cost_units(model_, *top_);
    expect_end("the top cost");
  }

  void set_goal(Goal goal) {
    const bool skips_both = goal == goal_ && objective_line_ == ObjectiveLine::skip;
    if (goal_ != Goal::none && !skips_both) {
      in_.fail(start_, "a second objective; a model has one min:, one max: or soft constraints");
    }
    goal_ = goal;
  }

  void read_objective(bool maximize) {
    set_goal(Goal::objective);
    is_surely_opb_ = true;
    if (objective_line_ == ObjectiveLine::skip) skip_terms();
    while (at_term()) read_term();
    if (!in_.accept(";")) {
      in_.fail(start_, "expected ; after the objective, but found " + in_.found());
    }
    in_.blaming(start_, [&] { sum_.optimize(maximize, model_); });
  }

  /// Their variables are still the model's, and get values.
  void skip_terms() {
    for (;; next_token()) {
      if (at_literal()) {
        take_literal(true);
      } else if (in_.at_digit()) {
        in_.take(in_.peek_word().size());
      } else if (!in_.accept("+") && !in_.accept("-") && !in_.accept("*") && !in_.accept(".")) {
        return;
      }
    }
  }

  /// `preserved: x1 x2 ;` names the variables by which solutions are told apart.
  void read_preserved() {
    if (!model_.shown) model_.shown.emplace();
    for (; at_literal(); next_token()) model_.shown->push_back(take_literal(true).var());
    if (!in_.accept(";")) in_.expected("a variable, or ; after the preserved ones");
  }

  // The parts of a statement.

  /// Within a statement only a whole line is a comment. False at the end of the file.
  bool skip_comments() {
    while (in_.skip_space()) {
      if (in_.peek() != '*' || !in_.at_line_start()) return true;
      in_.skip_line();
    }
    return false;
  }

  void next_token() {
    if (skip_comments()) return;
    in_.fail(start_, "the file ends inside this statement: it is truncated, or lacks a closing ;");
  }

  /// Takes `text` and goes on to the next token.
  bool accept(std::string_view text) {
    if (!in_.accept(text)) return false;
    next_token();
    return true;
  }

  /// A file that is in no format ends up here, and fails in its first statement.
  [[noreturn]] void expected(std::string_view what) const {
    if (is_surely_opb_) in_.expected(what);
    in_.fail(
        fmt::format("expected {}, but found {}. A file is read as OPB unless it starts as DIMACS "
                    "or WCNF does",
                    what, in_.found()));
  }

  bool at_term() const { return in_.at_number() || at_literal(); }
  bool at_sign() const { return in_.peek() == '+' || in_.peek() == '-'; }
  bool at_literal() const {
    const auto letter = static_cast<unsigned char>(in_.peek());
    if (letter >= 0x80) return !at_relation(in_);
    return letter == '~' || letter == '"' || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  }

  Lit take_literal(bool has_weight) {
    const bool negated = in_.peek() == '~' && accept("~");
    if (!at_literal()) expected("a variable, such as x1 or ~x1");
    const Position where = in_.position();
    const bool is_quoted = in_.peek() == '"';
    const std::string quoted = is_quoted ? in_.name() : "";
    const std::string_view name = is_quoted ? quoted : in_.peek_word();
    const int known = variables_.count();
    const Var variable = variables_.find_or_add(name, where);
    if (variables_.count() > known) {
      if (!is_quoted && !(is_name(name) && (has_weight || can_stand_bare(name))))
        expected("a variable's name and then a space");
      in_.blaming(where, [&] { check_variable_count(variables_.count()); });
    }
    if (!is_quoted) in_.take(name.size());
    return negated ? ~variable : Lit(variable);
  }

  void read_factors(bool has_weight) {
    factors_.clear();
    for (bool has_more = true; has_more;) {
      factors_.push_back(take_literal(has_weight && factors_.empty()));
      // After a space, a star may as well be meant to start a comment.
      const bool has_star = in_.peek() == '*' && in_.accept("*");
      next_token();
      has_more = has_star || at_literal();
    }
  }

  /// Takes a sign that stands apart, as in `1 x1 + 1 x2`. Returns 1 or -1, or 0 if there is none.
  int take_lone_sign() {
    if (!at_sign() || in_.has_digit_second()) return 0;
    const int sign = in_.take(1) == "-" ? -1 : 1;
    next_token();
    return sign;
  }

  Number read_number(std::string_view what) {
    const int sign = take_lone_sign();
    if (sign != 0 && at_sign()) in_.expected(what);
    Number number = in_.number(what);
    if (sign < 0) number.value = -number.value;
    return number;
  }

  /// `3 x1`, `- x1`, `2 x1 ~x2` or a constant.
  void read_term() {
    const bool negative = take_lone_sign() < 0;
    // Only a plus may have a second sign after it, as in `1 x1 + -2 x2`.
    if (negative && (at_sign() || !at_term())) expected("a weight or a variable");
    const bool has_weight = !at_literal();
    Number weight = has_weight ? in_.number("a number as the weight") : Number{1};
    if (negative) weight.value = -weight.value;
    if (has_weight) next_token();
    // The competition of 2005 wrote +1*x1.
    const bool has_star = in_.peek() == '*' && accept("*");
    if (!has_star && (in_.peek() == ';' || at_sign() || (!at_literal() && at_relation(in_))))
      return sum_.add_constant(weight);
    read_factors(has_weight);
    sum_.add(weight, factors_);
  }

  Scanner& in_;
  ObjectiveLine objective_line_;
  Model model_;
  OpbVariables variables_;

  /// The statement being read.
  Position start_;
  std::string label_;
  std::vector<Lit> factors_;
  std::vector<Lit> conditions_;
  LinearSum sum_;

  HeaderCounts header_;
  std::int64_t constraints_ = 0;
  bool is_surely_opb_ = false;
  bool omits_semicolons_ = false;
  Goal goal_ = Goal::none;
  std::optional<Number> top_;
};

}  // namespace

bool can_stand_bare(std::string_view word) {
  return !word.ends_with(':') && word.substr(0, word.find('[')).find('-') == std::string_view::npos;
}

Model read_opb(Scanner& in, ObjectiveLine objective) { return OpbReader(in, objective).read(); }

}  // namespace amk
