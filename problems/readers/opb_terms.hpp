#pragma once

#include <amk/problems/readers/linear_sum.hpp>
#include <amk/problems/readers/opb_variables.hpp>

namespace amk {

/// With no weight before it, `a-b` is likelier a difference than a name, and `min:` a keyword.
bool can_stand_bare(std::string_view word);

/// Reads the parts of an OPB statement: literals, numbers and terms.
class OpbTerms {
 public:
  explicit OpbTerms(Scanner& in) : in_(in) {}

  void start_statement() { start_ = in_.position(); }
  Position start() const { return start_; }
  /// Fails at the end of the file. Within a statement only a whole line is a comment.
  void next_token();

  bool at_literal() const;
  bool at_term() const { return in_.at_number() || at_literal(); }
  /// These three go on to the next token.
  Lit read_literal();
  /// One literal or more with no weight before them. Valid until the next term.
  std::span<const Lit> read_bare_literals();
  /// `3 x1`, `- x1`, `2 x1 ~x2` or a constant.
  void read_term(LinearSum& sum);

  /// The sign may stand apart, as in `1 x1 + 1 x2`.
  Number read_number(std::string_view what);
  /// A file that is in no format ends up here, and fails in its first statement.
  [[noreturn]] void expected(std::string_view what) const;

  OpbVariables& variables() { return variables_; }
  /// Where the highest number, as in x7, first stands.
  Position highest_at() const { return highest_at_; }
  /// From now on errors do not doubt that the file is OPB.
  void confirm_format() { is_surely_opb_ = true; }

 private:
  Lit take_literal(bool has_weight);
  void read_factors(bool has_weight);
  bool at_lone_sign() const;

  Scanner& in_;
  OpbVariables variables_;
  Position highest_at_;
  bool is_surely_opb_ = false;

  Position start_;
  std::vector<Lit> factors_;
};

}  // namespace amk
