#pragma once

#include <amk/encoders/integer/encoding.hpp>
#include <amk/problems/integer/integer_model.hpp>

namespace amk::integer {

/// What a variable's rows ask of it.
struct Uses {
  /// Whether it equals some value: all-different, a table, an index.
  bool values = false;
  /// How many comparisons and sums it is in.
  std::int64_t bounds = 0;
  /// How many of those have three terms that are too wide for a clause on each pair of values.
  std::int64_t wide_sums = 0;
  /// How many rows say that it equals another variable, or does not.
  std::int64_t matches = 0;
  /// It is part of a product that is too large for a table.
  bool bits = false;
};

std::vector<Uses> uses_of(const IntegerModel& model);

/// Auto: an encoding for each variable, by its width and its rows.
class IntegerChoice {
 public:
  /// Borrows the model.
  IntegerChoice(const IntegerModel& model, std::span<const Uses> uses);

  struct Chosen {
    const IntegerEncoding& encoding;
    std::string_view reason;
  };
  Chosen choose(Value size, const Uses& uses) const;

  /// The most clauses for a tree of partial sums over so many literals.
  std::uint64_t tree_budget(std::size_t literals) const;
  /// Whether a sum over so many literals should be one weighted constraint, and no tree.
  bool keeps_whole(std::span<const IntTerm> terms, std::size_t literals) const;

 private:
  const IntegerModel& model_;
  bool is_linear_program_;
  Value widest_in_order_;
  std::uint64_t long_rows_ = 0;
};

}  // namespace amk::integer
