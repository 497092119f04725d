#include <amk/cnf/names.hpp>
#include <amk/problems/readers/formats.hpp>
#include <amk/problems/readers/header_counts.hpp>
#include <amk/problems/readers/linear_sum.hpp>

#include <fmt/format.h>

#include <set>
#include <utility>

namespace amk {
namespace {

class DimacsReader {
 public:
  DimacsReader(Scanner& in, bool is_named_wcnf, bool all_soft)
      : in_(in), all_soft_(all_soft), is_surely_wcnf_(is_named_wcnf) {}

  Model read() {
    read_header();
    std::int64_t statements = 0;
    for (; next_statement() && !in_.accept("%"); ++statements) read_statement();
    read_satlib_ending();
    if (has_weights_ && !is_surely_wcnf_) refuse_missing_header();
    header_.compare(in_, model_.variables, statements);
    model_.variables =
        std::max({model_.variables, header_.variables, shown_.empty() ? 0 : *shown_.rbegin()});
    if (has_weights_ && all_soft_)
      in_.fail(first_statement_, "--all-soft is for a plain CNF, and this has weights");
    model_.values_as_bits = has_weights_ || all_soft_;
    if (model_.values_as_bits && !model_.objective) model_.objective.emplace();
    return std::move(model_);
  }

 private:
  bool at_comment() const { return in_.peek() == 'c' || in_.peek() == 'C'; }

  bool next_statement() {
    while (in_.skip_space() && at_comment()) read_comment();
    return in_.peek() != '\0';
  }

  /// `c p show 1 2 0`, or the older `c ind 1 2 0`, names the variables on which a model counter
  /// projects.
  void read_comment() {
    const auto accept_next = [&](std::string_view word) {
      return in_.skip_blanks() && in_.accept(word);
    };
    const bool is_ind = accept_next("c") && accept_next("ind");
    if ((is_ind || (accept_next("p") && accept_next("show"))) && in_.skip_blanks() &&
        in_.at_digit()) {
      if (!model_.shown) model_.shown.emplace();
      model_.shown_as_ind = is_ind;
      while (in_.skip_blanks() && in_.at_digit()) {
        const int number = read_literal_or_zero("a variable to show");
        if (number != 0 && shown_.insert(number).second) model_.shown->emplace_back(number);
      }
    }
    in_.skip_line();
  }

  /// Within a statement only a whole line is a comment: a stray word must not hide literals.
  void next_token() {
    while (in_.skip_space()) {
      if (!at_comment() || !in_.at_line_start()) return;
      in_.skip_line();
    }
    in_.fail(start_, "the file ends inside this constraint: it is truncated, or lacks a closing 0");
  }

  bool accept_word(std::string_view word) {
    return same_name(in_.peek_word(), word) && in_.accept(word);
  }

  void expect_line_end(std::string_view what) {
    if (in_.skip_blanks() && !at_comment()) in_.expected(what);
  }

  void read_header() {
    const bool has_text = next_statement();
    first_statement_ = in_.position();
    if (accept_word("p")) return read_problem_line();
    // Since 2022, WCNF has no header.
    has_weights_ = true;
    if (!is_surely_wcnf_ && !in_.at_number() && !same_name(in_.peek_word(), "h")) {
      in_.expected("a comment (c) or the header (p cnf, p knf, p cnf+ or p wcnf)");
    }
    if (!has_text) in_.notify(first_statement_, "warning: the file has no clauses");
  }

  void read_problem_line() {
    in_.skip_blanks();
    has_weights_ = is_surely_wcnf_ = accept_word("wcnf") || accept_word("wcnf+");
    if (!has_weights_ && !accept_word("cnf") && !accept_word("knf") && !accept_word("cnf+")) {
      in_.expected("the format cnf, knf, cnf+, wcnf or wcnf+");
    }
    // A program that streams its clauses cannot know the counts.
    if (!in_.skip_blanks() || at_comment()) return;
    header_.read_variables(in_);
    header_.read_constraints(in_);
    if (has_weights_ && in_.skip_blanks() && in_.at_number()) top_ = in_.number("the top weight");
    expect_line_end("the end of the header");
  }

  [[noreturn]] void refuse_missing_header() const {
    in_.fail(first_statement_,
             "the header is missing, so these lines could be plain or weighted clauses; start the "
             "file with the line 'p cnf' or 'p wcnf', or name it .wcnf");
  }

  /// SATLIB's files end in a line `%` and a line `0`, which is no empty clause.
  void read_satlib_ending() {
    if (next_statement()) accept_word("0");
    if (next_statement()) in_.expected("the end of the file after %");
  }

  void read_statement() {
    start_ = in_.position();
    literals_.clear();
    cost_.reset();
    if (has_weights_) {
      read_weighted_statement();
    } else if (in_.at_number() || (in_.at_line_start() && at_relation())) {
      read_clause_or_comparison();
    } else if (accept_word("k")) {
      read_klause(false);
    } else if (accept_word("g")) {
      read_klause(true);
    } else if (accept_word("w")) {
      read_weighted_comparison();
    } else if (at_relation()) {
      in_.fail("a 0 has closed the literals before this comparison; CNF+ has no 0 there");
    } else if (accept_word("p")) {
      in_.fail(start_, "a second header; a file holds one model");
    } else {
      in_.expected("a clause, a constraint (k, g or w) or a comment (c)");
    }
  }

  bool at_relation() const { return !in_.at_number() && amk::at_relation(in_); }

  /// A clause or a comparison after its weight, or after `h` if it is hard.
  void read_weighted_statement() {
    if (in_.at_number()) {
      const Number weight = in_.number("a number as the clause's weight");
      if (!top_ || !reaches(weight, *top_))
        cost_ = in_.blaming(start_, [&] { return to_cost_units(model_, weight); });
    } else if (accept_word("h")) {
      is_surely_wcnf_ = true;
    } else if (is_surely_wcnf_) {
      in_.expected("a clause that starts with its weight or h, or a comment (c)");
    } else {
      refuse_missing_header();
    }
    next_token();
    if (!in_.at_number() && accept_word("w")) return read_weighted_comparison();
    read_clause_or_comparison();
  }

  /// 0 for the closing zero.
  int read_literal_or_zero(std::string_view what) {
    const Position where = in_.position();
    const bool has_minus = in_.peek() == '-';
    const std::int64_t value = in_.integer(what);
    if (value == 0 && has_minus) in_.fail(where, "-0 is no literal: variables count from 1");
    if (value > max_model_variables || value < -max_model_variables) {
      in_.fail_limit(where, fmt::format("the literal {} is past the limit of {} variables", value,
                                        max_model_variables));
    }
    return static_cast<int>(value);
  }

  Lit read_literal(std::string_view what) {
    next_token();
    const Position where = in_.position();
    const int literal = read_literal_or_zero(what);
    if (literal == 0) in_.fail(where, fmt::format("expected {}, but found 0", what));
    return Lit(literal);
  }

  /// Reads into literals_, and returns false at the closing zero.
  bool read_next_literal() {
    const int literal = read_literal_or_zero("a literal or the closing 0");
    if (literal != 0) literals_.emplace_back(literal);
    return literal != 0;
  }

  /// `lits 0` or `lits <= B`.
  void read_clause_or_comparison() {
    for (; !at_relation(); next_token()) {
      if (!read_next_literal()) return add_clause();
    }
    for (const Lit& literal : literals_) sum_.add({1}, {&literal, 1});
    read_comparison();
  }

  void add_clause() {
    if (cost_ || all_soft_) {
      return in_.blaming(
          start_, [&] { model_.add_soft_clause(cost_.value_or(1), literals_, {start_.line}); });
    }
    if (literals_.empty() && !std::exchange(has_empty_clause_, true)) {
      in_.notify(start_, "warning: this 0 is an empty clause, which nothing satisfies");
    }
    model_.add_clause(literals_, {start_.line});
  }

  /// `w weight*literal ... <= B`, as PySAT writes it.
  void read_weighted_comparison() {
    for (next_token(); !at_relation(); next_token()) {
      const Position where = in_.position();
      const Number weight = in_.number("weight*literal or a comparison");
      next_token();
      if (!in_.accept("*")) in_.fail(where, "the weights of a w line are written weight*literal");
      sum_.add(weight, std::array{read_literal("a literal")});
    }
    read_comparison();
  }

  /// Only the line's end closes a comparison, so a missing bound cannot take the next literal.
  void read_comparison() {
    const Relation relation = *accept_relation(in_);
    in_.skip_blanks();
    const Number bound = in_.number("the bound");
    GeneralRow& row = sum_.compared(relation, bound);
    row.weight = cost_;
    in_.blaming(start_, [&] { model_.add(row, {start_.line}); });
    sum_.clear();
    // A closing 0 written out of habit would otherwise be an empty clause.
    if (in_.skip_blanks()) accept_word("0");
    expect_line_end("the end of the line after the bound");
  }

  /// `k B lits 0` is "at least B", and `g B guard lits 0` is "the guard, or at least B".
  void read_klause(bool guarded) {
    Constraint constraint;
    next_token();
    constraint.at_least = in_.integer("the bound");
    if (guarded) constraint.guard = ~read_literal("the guard");
    next_token();
    while (read_next_literal()) next_token();
    constraint.literals = literals_;
    model_.add(constraint, {start_.line});
  }

  Scanner& in_;
  bool all_soft_;
  Model model_;
  HeaderCounts header_;
  Position first_statement_;
  bool has_empty_clause_ = false;
  std::set<int> shown_;

  /// Whether each clause starts with its weight, and whether that is more than a guess.
  bool has_weights_ = false;
  bool is_surely_wcnf_;
  std::optional<Number> top_;

  /// The statement being read.
  Position start_;
  std::optional<Weight> cost_;
  std::vector<Lit> literals_;
  LinearSum sum_;
};

}  // namespace

Model read_dimacs(Scanner& in, bool is_named_wcnf, bool all_soft) {
  return DimacsReader(in, is_named_wcnf, all_soft).read();
}

}  // namespace amk
