#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace amk {

/// Minimise row 0, subject to the bounds of the other rows, with each column from 0 to 1.
struct LinearProgram {
  struct Entry {
    std::size_t column;
    std::int64_t weight;
  };
  /// An open side has the row's own extreme as its bound.
  struct Row {
    std::size_t begin;
    std::size_t end;
    std::int64_t at_least;
    std::int64_t at_most;
  };

  std::size_t columns = 0;
  std::vector<Entry> entries;
  std::vector<Row> rows;

  std::span<const Entry> entries_of(const Row& row) const {
    return std::span(entries).subspan(row.begin, row.end - row.begin);
  }
};

/// A multiplier for each row, positive on its upper bound and negative on its lower. Row 0 has 1,
/// or 0 if the other rows seem to contradict each other by themselves.
///
/// They are found in floating point, by reading about `effort` numbers at most, so they only
/// suggest: any multipliers give a true bound when the rows are added up exactly. The dual simplex
/// method has `first_share` of the effort to itself, and then the barrier method gets a try.
std::vector<double> find_duals(const LinearProgram& program, double effort, double first_share);

}  // namespace amk
