#pragma once

#include <amk/encoders/integer/boolean_rows.hpp>
#include <amk/problems/integer/domain.hpp>

namespace amk::integer {

/// A number in the order encoding. A literal is one of two values, and a digit one of several.
struct Chain {
  /// Ascending.
  std::vector<Value> values;
  /// Each is true exactly when the number is its value or more. So the first is always true.
  std::vector<Lit> literals;

  /// Has new literals, each of which implies the one before it.
  static Chain over(std::vector<Value> values, BooleanRows& rows);

  std::size_t size() const { return values.size(); }
  /// Of the first value that is `value` or more.
  std::size_t place_of(Wide value) const;
  Lit at_least(Wide value) const;
  Chain negated() const;
};

/// A constant plus chains that each start at 0. Every encoding of an integer is one of these, and
/// so is every linear row.
struct ChainSum {
  Wide constant = 0;
  std::vector<Chain> chains = {};
  /// The chains' largest values, added up.
  Value span = 0;

  /// These throw a LimitError if the span would pass 2^62.
  void add(const Chain& chain, Wide factor = 1);
  void add(const ChainSum& other, Wide factor = 1);

  /// Is the sum without its constant where `condition` is true, and 0 elsewhere.
  ChainSum only_if(Lit condition, BooleanRows& rows) const;
  /// The chains as literals with positive weights.
  std::vector<WeightedLit> terms() const;
};

/// Under `guard`, the sum is at most 0, or exactly 0.
struct SumRow {
  const ChainSum& sum;
  bool is_equality;
  Lit guard;
};

/// Writes the row as a tree of partial sums in the order encoding, unless that would take more than
/// `max_clauses`.
bool write_as_tree(const SumRow& row, std::uint64_t max_clauses, BooleanRows& rows);
/// Leaves it to the encodings of cardinality and weighted constraints.
void write_as_weights(const SumRow& row, BooleanRows& rows);
/// Says that the sum is 0.
void write_as_adders(const ChainSum& sum, BooleanRows& rows);

}  // namespace amk::integer
