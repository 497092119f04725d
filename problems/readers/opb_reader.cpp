#include <amk/problems/readers/header_counts.hpp>
#include <amk/problems/readers/opb_reader.hpp>
#include <amk/problems/readers/opb_terms.hpp>

#include <fmt/format.h>

#include <utility>

namespace amk {
namespace {

/// `y ==> C`, `y <== C` or `y <==> C`, as proof-logging tools write them.
struct Implication {
  Lit condition;
  bool implies_constraint;
  bool follows_constraint;
};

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
    builder_.declare_variables(variables.highest_provisional());
    Model model = std::move(builder_).finish();
    model.shown = std::move(preserved_);
    variables.finish(model, header_.variables());
    in_.blaming(in_.position(), [&] { check_variable_count(model.variables); });
    return model;
  }

  /// The header is a comment: `* #variable= 5 #constraint= 3`.
  void read_opening_comment() {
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
    if (in_.at_number()) {
      read_hard_constraint();
    } else {
      read_marked_statement();
    }
    has_statement_ = true;
    terms_.confirm_format();
  }

  void read_marked_statement() {
    if (in_.accept("@")) {  // a label, by which a proof would cite the constraint
      in_.word();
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
  std::optional<Implication> read_opening_literals() {
    if (!terms_.at_literal()) return std::nullopt;
    const std::span<const Lit> literals = terms_.read_bare_literals();
    if (literals.size() > 1 && in_.at("<==")) in_.fail("only one literal may stand before <==");
    const Lit all = builder_.product(literals);
    if (accept("==>")) return Implication{all, true, false};
    if (accept("<==>")) return Implication{all, true, true};
    if (accept("<==")) return Implication{all, false, true};
    sum_.add({1}, all);
    return std::nullopt;
  }

  Linear read_comparison() {
    std::optional<Relation> relation;
    while (in_.at_number() || !(relation = accept_relation(in_))) {
      if (!terms_.at_term()) terms_.expected("a term such as +1 x1, or >=, <= or =");
      terms_.read_term(sum_);
    }
    terms_.next_token();
    const Number bound = terms_.read_number("a whole number as the bound");
    expect_end("the bound");
    ++constraints_;
    return in_.blaming(terms_.start(), [&] { return sum_.compared(*relation, bound, builder_); });
  }

  void expect_end(std::string_view after) {
    const Position where = in_.position();
    terms_.next_token();
    if (!in_.accept(";")) {
      in_.fail(where, fmt::format("expected ; after {}, but found {}", after, in_.found()));
    }
  }

  void read_hard_constraint() {
    const std::optional<Implication> implication = read_opening_literals();
    const Linear constraint = read_comparison();
    if (!implication) return builder_.add(constraint);
    if (implication->implies_constraint) builder_.add(constraint, implication->condition);
    if (implication->follows_constraint) {
      builder_.add(constraint.with(opposite(constraint.relation)), ~implication->condition);
    }
  }

  /// `[3] constraint`
  void read_soft_constraint() {
    if (goal_ != Goal::soft_constraints) set_goal(Goal::soft_constraints);
    const Position where = in_.position();
    const Number cost = in_.number_before(']', "a whole number as the cost");
    if (cost.value < 0) in_.fail(where, "the cost of a soft constraint cannot be negative");
    terms_.next_token();
    if (!accept("]")) in_.expected("] after the cost");
    if (read_opening_literals()) in_.fail(terms_.start(), "a soft constraint takes no ==> or <==");
    const Linear constraint = read_comparison();
    if (top_ && reaches(cost, *top_)) return builder_.add(constraint);
    in_.blaming(where, [&] { builder_.add_soft(cost.value, constraint); });
  }

  /// `soft: TOP ;` or `soft: ;`
  void read_top() {
    if (goal_ == Goal::soft_constraints) {
      in_.fail(terms_.start(), "soft: stands once, before the soft constraints");
    }
    set_goal(Goal::soft_constraints);
    builder_.minimize({});
    if (in_.accept(";")) return;
    top_ = terms_.read_number("a whole number as the top cost, or ;");
    builder_.require_better_than(top_->value);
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
    in_.blaming(terms_.start(), [&] { sum_.optimize(maximize, builder_); });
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
    if (!preserved_) preserved_.emplace();
    while (terms_.at_literal()) preserved_->push_back(terms_.read_literal().var());
    if (!in_.accept(";")) in_.expected("a variable, or ; after the preserved ones");
  }

  Scanner& in_;
  ObjectiveLine objective_line_;
  ModelBuilder builder_;
  OpbTerms terms_{in_, builder_};
  LinearSum sum_;

  HeaderCounts header_;
  std::int64_t constraints_ = 0;
  bool has_statement_ = false;
  Goal goal_ = Goal::none;
  std::optional<Number> top_;
  std::optional<std::vector<Var>> preserved_;
};

}  // namespace

Model read_opb(Scanner& in, ObjectiveLine objective) { return OpbReader(in, objective).read(); }

}  // namespace amk
