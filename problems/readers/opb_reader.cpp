#include <amk/problems/readers/header_counts.hpp>
#include <amk/problems/readers/opb_reader.hpp>
#include <amk/problems/readers/opb_terms.hpp>

#include <fmt/format.h>

#include <utility>

namespace amk {
namespace {

/// `y ==> C`, `y <== C` or `y <==> C`, as proof-logging tools write them.
enum class Arrow { none, implies, follows, both };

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
    if (!has_statement_ && !header_.counts_constraints()) {
      in_.fail("the file has only comments: is it truncated?");
    }
    return finish();
  }

 private:
  enum class Goal { none, objective, soft_constraints };

  Model finish() {
    OpbVariables& variables = terms_.variables();
    header_.compare(in_, variables.count(), constraints_);
    if (variables.numbers_are_sparse()) {
      in_.notify(terms_.highest_at(),
                 fmt::format("notice: x{} is far above the number of variables, so they go by "
                             "name and are numbered afresh",
                             variables.highest_number()));
    }
    variables.finish(model_, header_.variables());
    in_.blaming(in_.position(), [&] { check_variable_count(model_.variables); });
    return std::move(model_);
  }

  /// The header is a comment, `* #variable= 5 #constraint= 3`, and so is a name that amk has
  /// written for a numbered variable, `* #name= 3 ann`.
  void read_opening_comment() {
    if (accept_header_key("#name")) {
      const std::int64_t number = in_.integer("a variable's number");
      if (!in_.skip_blanks()) in_.expected("the variable's name");
      terms_.variables().set_name(number, in_.name());
    }
    if (accept_header_key("#variable")) header_.read_variables(in_);
    if (accept_header_key("#constraint")) header_.read_constraints(in_);
    in_.skip_line();
  }

  bool accept_header_key(std::string_view key) {
    return in_.skip_blanks() && in_.accept(key) && in_.skip_blanks() && in_.accept("=") &&
           in_.skip_blanks() && in_.at_digit();
  }

  /// Takes `text` and goes on to the next token.
  bool accept(std::string_view text) {
    if (!in_.accept(text)) return false;
    terms_.next_token();
    return true;
  }

  void read_statement() {
    terms_.start_statement();
    sum_.clear();
    label_.clear();
    if (in_.at_number()) {
      read_hard_constraint();
    } else {
      read_marked_statement();
    }
    has_statement_ = true;
    terms_.confirm_format();
  }

  void read_marked_statement() {
    if (in_.accept("@")) {
      label_ = in_.name();
      terms_.next_token();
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
    if (!terms_.at_literal()) return Arrow::none;
    const std::span<const Lit> literals = terms_.read_bare_literals();
    if (literals.size() > 1 && in_.at("<==")) in_.fail("only one literal may stand before <==");
    conditions_.assign(literals.begin(), literals.end());
    if (accept("==>")) return Arrow::implies;
    if (accept("<==>")) return Arrow::both;
    if (accept("<==")) return Arrow::follows;
    sum_.add({1}, literals);
    return Arrow::none;
  }

  GeneralRow& read_comparison() {
    std::optional<Relation> relation;
    while (in_.at_number() || !(relation = accept_relation(in_))) {
      if (!terms_.at_term()) terms_.expected("a term such as +1 x1, or >=, <= or =");
      terms_.read_term(sum_);
    }
    terms_.next_token();
    const Number bound = terms_.read_number("a number as the bound");
    expect_end("the bound");
    ++constraints_;
    return sum_.compared(*relation, bound);
  }

  /// A number closes a statement, so the line's end will do for `;`. The file's end will only if
  /// the statement before had none either, or a cut through the last bound would go unnoticed.
  void expect_end(std::string_view after) {
    const Position where = in_.position();
    while (in_.skip_space() && in_.peek() == '*' && in_.at_line_start()) in_.skip_line();
    const bool may_lack_it =
        in_.position().line > where.line || (omits_semicolons_ && in_.peek() == '\0');
    omits_semicolons_ = !in_.accept(";");
    if (!omits_semicolons_ || may_lack_it) return;
    terms_.next_token();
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

  void add(const GeneralRow& row) { model_.add(row, {terms_.start().line, label_}); }

  /// `[3] constraint`
  void read_soft_constraint() {
    if (goal_ != Goal::soft_constraints) set_goal(Goal::soft_constraints);
    const Position where = in_.position();
    const Number cost = in_.number_before(']', "a number as the cost");
    if (cost.value < 0) in_.fail(where, "the cost of a soft constraint cannot be negative");
    terms_.next_token();
    if (!accept("]")) in_.expected("] after the cost");
    if (read_opening_literals() != Arrow::none)
      in_.fail(terms_.start(), "a soft constraint takes no ==> or <==");
    GeneralRow& row = read_comparison();
    in_.blaming(where, [&] {
      if (!top_ || !reaches(cost, *top_)) row.weight = to_cost_units(model_, cost);
      add(row);
    });
  }

  /// `soft: TOP ;` or `soft: ;`
  void read_top() {
    if (goal_ == Goal::soft_constraints) {
      in_.fail(terms_.start(), "soft: stands once, before the soft constraints");
    }
    set_goal(Goal::soft_constraints);
    model_.objective.emplace();
    if (in_.accept(";")) return;
    top_ = terms_.read_number("a number as the top cost, or ;");
    model_.top = to_cost_units(model_, *top_);
    expect_end("the top cost");
  }

  void set_goal(Goal goal) {
    const bool skips_both = goal == goal_ && objective_line_ == ObjectiveLine::skip;
    if (goal_ != Goal::none && !skips_both) {
      in_.fail(terms_.start(),
               "a second objective; a model has one min:, one max: or soft constraints");
    }
    goal_ = goal;
  }

  void read_objective(bool maximize) {
    set_goal(Goal::objective);
    terms_.confirm_format();
    if (objective_line_ == ObjectiveLine::skip) skip_terms();
    while (terms_.at_term()) terms_.read_term(sum_);
    if (!in_.accept(";")) {
      in_.fail(terms_.start(), "expected ; after the objective, but found " + in_.found());
    }
    in_.blaming(terms_.start(), [&] { sum_.optimize(maximize, model_); });
  }

  /// Their variables are still the model's, and get values.
  void skip_terms() {
    for (;; terms_.next_token()) {
      while (terms_.at_literal()) terms_.read_literal();
      if (in_.at_digit()) {
        in_.word();
      } else if (!in_.accept("+") && !in_.accept("-") && !in_.accept("*") && !in_.accept(".")) {
        return;
      }
    }
  }

  /// `preserved: x1 x2 ;` names the variables by which solutions are told apart.
  void read_preserved() {
    if (!model_.shown) model_.shown.emplace();
    while (terms_.at_literal()) model_.shown->push_back(terms_.read_literal().var());
    if (!in_.accept(";")) in_.expected("a variable, or ; after the preserved ones");
  }

  Scanner& in_;
  ObjectiveLine objective_line_;
  Model model_;
  OpbTerms terms_{in_};

  /// The statement being read.
  std::string label_;
  std::vector<Lit> conditions_;
  LinearSum sum_;

  HeaderCounts header_;
  std::int64_t constraints_ = 0;
  bool has_statement_ = false;
  bool omits_semicolons_ = false;
  Goal goal_ = Goal::none;
  std::optional<Number> top_;
};

}  // namespace

Model read_opb(Scanner& in, ObjectiveLine objective) { return OpbReader(in, objective).read(); }

}  // namespace amk
