#include <amk/problems/readers/opb_terms.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace amk {
namespace {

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

}  // namespace

bool can_stand_bare(std::string_view word) {
  return !word.ends_with(':') && word.substr(0, word.find('[')).find('-') == std::string_view::npos;
}

void OpbTerms::next_token() {
  while (in_.skip_space()) {
    if (in_.peek() != '*' || !in_.at_line_start()) return;
    in_.skip_line();
  }
  in_.fail(start_, "the file ends inside this statement: it is truncated, or lacks a closing ;");
}

bool OpbTerms::at_literal() const {
  const auto letter = static_cast<unsigned char>(in_.peek());
  if (letter >= 0x80) return !at_relation(in_);
  return letter == '~' || letter == '"' || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

Lit OpbTerms::take_literal(bool has_weight) {
  const bool negated = in_.peek() == '~' && in_.accept("~");
  if (negated) next_token();
  if (!at_literal()) expected("a variable, such as x1 or ~x1");
  const Position where = in_.position();
  const bool is_quoted = in_.peek() == '"';
  const std::string quoted = is_quoted ? in_.name() : "";
  const std::string_view name = is_quoted ? quoted : in_.peek_word();
  const int known = variables_.count();
  const int highest = variables_.highest_number();
  const Var variable = variables_.find_or_add(name);
  if (variables_.count() > known) {
    if (!is_quoted && !(is_name(name) && (has_weight || can_stand_bare(name)))) {
      expected("a variable's name and then a space");
    }
    in_.blaming(where, [&] { check_variable_count(variables_.count()); });
    if (variables_.highest_number() > highest) highest_at_ = where;
  }
  if (!is_quoted) in_.take(name);
  return negated ? ~variable : Lit(variable);
}

Lit OpbTerms::read_literal() {
  const Lit literal = take_literal(true);
  next_token();
  return literal;
}

void OpbTerms::read_factors(bool has_weight) {
  factors_.clear();
  for (bool has_more = true; has_more;) {
    factors_.push_back(take_literal(has_weight && factors_.empty()));
    // After a space, a star may as well be meant to start a comment.
    const bool has_star = in_.peek() == '*' && in_.accept("*");
    next_token();
    has_more = has_star || at_literal();
  }
}

std::span<const Lit> OpbTerms::read_bare_literals() {
  read_factors(false);
  return factors_;
}

bool OpbTerms::at_lone_sign() const {
  return (in_.peek() == '+' || in_.peek() == '-') && !in_.has_digit_second();
}

Number OpbTerms::read_number(std::string_view what) {
  if (!at_lone_sign()) return in_.number(what);
  const bool negative = !in_.accept("+") && in_.accept("-");
  next_token();
  if (in_.peek() == '+' || in_.peek() == '-') in_.expected(what);
  Number number = in_.number(what);
  if (negative) number.value = -number.value;
  return number;
}

void OpbTerms::read_term(LinearSum& sum) {
  bool negative = false;
  if (at_lone_sign()) {
    negative = !in_.accept("+") && in_.accept("-");
    next_token();
    // Only a plus may have a second sign after it, as in `1 x1 + -2 x2`.
    if (negative && !in_.at_digit() && in_.peek() != '.' && !at_literal())
      expected("a weight or a variable");
  }
  const bool has_weight = !at_literal();
  Number weight = has_weight ? in_.number("a number as the weight") : Number{1};
  if (negative) weight.value = -weight.value;
  if (has_weight) {
    next_token();
    if (in_.peek() == '*' && in_.accept("*")) {  // the competition of 2005 wrote +1*x1
      next_token();
    } else if (!at_literal()) {
      const bool ends_term = in_.peek() == ';' || at_relation(in_) || in_.at("+") || in_.at("-");
      if (!ends_term) expected("a variable, such as x1 or ~x1");
      return sum.add_constant(weight);
    }
  }
  read_factors(has_weight);
  sum.add(weight, factors_);
}

void OpbTerms::expected(std::string_view what) const {
  if (is_surely_opb_) in_.expected(what);
  in_.fail(
      fmt::format("expected {}, but found {}. A file is read as OPB unless it starts as DIMACS "
                  "or WCNF does",
                  what, in_.found()));
}

}  // namespace amk
