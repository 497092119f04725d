#pragma once

#include <amk/problems/readers/mip.hpp>

namespace amk {

struct LpToken {
  enum class Kind {
    number,
    name,
    /// A name with its colon.
    label,
    sign,
    relation,
    arrow,
    semicolon,
    comma,
    // The headings of CPLEX's dialect.
    minimize,
    maximize,
    rows,
    bounds,
    integers,
    binaries,
    unsupported_section,
    end,
    end_of_file,
  };

  Kind kind = Kind::end_of_file;
  Position where = {};
  bool starts_line = false;
  std::string text = {};
  /// Of a sign it is 1 or -1.
  MipNumber number = {};
  Relation relation = Relation::equal;
};

/// Splits either dialect of LP into tokens. The first comment or token tells which it is.
class LpTokens {
 public:
  explicit LpTokens(Scanner& in);

  bool is_lp_solve() const { return is_lp_solve_; }
  const LpToken& peek() const { return next_; }
  bool at(LpToken::Kind kind) const { return next_.kind == kind; }
  LpToken take();
  bool accept(LpToken::Kind kind);
  /// `what` tells, in the error, what was expected.
  LpToken expect(LpToken::Kind kind, std::string_view what);
  [[noreturn]] void expected(std::string_view what) const;

 private:
  bool skip_comments();
  LpToken scan();
  bool scan_heading(LpToken& token);
  bool scan_symbol(LpToken& token);
  void scan_word(LpToken& token);
  std::size_t name_length() const;
  void take_text(LpToken& token, std::size_t length);

  Scanner& in_;
  bool is_lp_solve_ = false;
  LpToken next_;
};

}  // namespace amk
