#pragma once

#include <amk/problems/model.hpp>

#include <vector>

namespace amk::weighted {

using Wide = __int128;

/// A model's unguarded clauses and constraints as rows of a matrix, with a column for each variable
/// that occurs in them.
struct LinearProgram {
  struct Entry {
    std::size_t column;
    Weight weight;
  };
  /// Both bounds are finite: an open side has the row's own extreme.
  struct Row {
    std::size_t begin;
    std::size_t end;
    Wide at_least;
    Wide at_most;
  };

  /// The weighted constraint `goal`, which must have only one bound, becomes row 0 as an upper one.
  LinearProgram(const Model& model, std::size_t goal);

  std::span<const Entry> entries_of(const Row& row) const {
    return std::span(entries).subspan(row.begin, row.end - row.begin);
  }

  std::vector<Var> columns;
  std::vector<Entry> entries;
  std::vector<Row> rows;
};

}  // namespace amk::weighted
