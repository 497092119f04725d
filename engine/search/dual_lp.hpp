#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace amk {

/// Minimise `costs` times x over 0 <= x <= 1, subject to the rows.
struct LinearProgram {
  struct Entry {
    std::uint32_t column;
    double coefficient;
  };
  /// The entries up to `end`, from where the row before ended, add up to `bound` or more.
  struct Row {
    std::size_t end;
    double bound;
    bool is_equality;
  };

  std::vector<double> costs;
  std::vector<Entry> entries;
  std::vector<Row> rows;

  std::span<const Entry> entries_of(std::size_t row) const {
    const std::size_t begin = row == 0 ? 0 : rows[row - 1].end;
    return std::span(entries).subspan(begin, rows[row].end - begin);
  }
};

/// Near the optimum. Nothing may rest on how near.
struct LpEstimate {
  std::vector<double> x;
  /// A whole number for each row, from the dual program. An inequality's is not negative.
  std::vector<double> prices;
};

/// Visits about `visits` entries at most.
LpEstimate estimate_optimum(const LinearProgram& program, std::uint64_t visits);

}  // namespace amk
