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
  MipNumber number = {};
  Relation relation = Relation::equal;
};

/// Takes the next token. Only CPLEX's dialect has headings, and only lp_solve's ends a name at a
/// comma or a slash.
LpToken next_lp_token(Scanner& in, bool is_lp_solve);

}  // namespace amk
