#pragma once

#include <amk/problems/readers/scanner.hpp>

#include <fmt/format.h>

namespace amk {

/// What a file's header claims. No memory is set aside on its word.
struct HeaderCounts {
  /// 0 if the header does not say.
  int variables = 0;
  std::int64_t constraints = 0;
  std::optional<Position> variables_at;
  std::optional<Position> constraints_at;

  /// Each takes the next number of the line.
  void read_variables(Scanner& in) {
    const std::int64_t count = read(in, "the number of variables", variables_at);
    if (count > max_model_variables) {
      in.fail_limit(*variables_at,
                    fmt::format("the header declares {} variables, and the limit is {}", count,
                                max_model_variables));
    }
    variables = static_cast<int>(count);
  }
  void read_constraints(Scanner& in) {
    constraints = read(in, "the number of constraints", constraints_at);
  }

  /// Refuses a file with fewer constraints than declared, and warns of more constraints or
  /// variables. Those that the header counts need not be used.
  void compare(const Scanner& in, int found_variables, std::int64_t found_constraints) const {
    if (variables_at && found_variables > variables) {
      in.notify(*variables_at,
                fmt::format("warning: the header declares {} variables, but the file has {}",
                            variables, found_variables));
    }
    if (!constraints_at || found_constraints == constraints) return;
    const std::string miscount = fmt::format(
        "the header declares {} constraints, but the file has {}", constraints, found_constraints);
    if (found_constraints > constraints) return in.notify(*constraints_at, "warning: " + miscount);
    in.fail(*constraints_at,
            fmt::format("{}, so its end is missing; if it is whole, change {} to {} here", miscount,
                        constraints, found_constraints));
  }

 private:
  static std::int64_t read(Scanner& in, std::string_view what, std::optional<Position>& where) {
    in.skip_blanks();
    where = in.position();
    if (!in.at_digit()) in.expected(what);
    return in.integer(what);
  }
};

}  // namespace amk
