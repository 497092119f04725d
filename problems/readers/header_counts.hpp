#pragma once

#include <amk/problems/readers/scanner.hpp>

namespace amk {

/// What a file's header claims. No memory is set aside on its word.
class HeaderCounts {
 public:
  /// Each takes the next number of the line.
  void read_variables(Scanner& in);
  void read_constraints(Scanner& in);

  /// 0 if the header does not say.
  int variables() const { return static_cast<int>(variables_.count); }
  bool counts_constraints() const { return constraints_.is_given(); }

  /// Refuses a file with fewer constraints than declared, and warns of more constraints or
  /// variables. Those that the header counts need not be used.
  void compare(const Scanner& in, int variables, std::int64_t constraints) const;

 private:
  struct Claim {
    std::int64_t count = 0;
    Position where;

    bool is_given() const { return where.line != 0; }
  };

  static Claim read(Scanner& in, std::string_view what);

  Claim variables_;
  Claim constraints_;
};

}  // namespace amk
