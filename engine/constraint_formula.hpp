#pragma once

// One constraint as clauses, for a formula that the caller builds.

#include <amk/engine/formula.hpp>
#include <amk/problems/linear.hpp>

namespace amk {

struct FormulaRequest {
  /// New variables follow this one, and those of the constraint.
  std::int64_t top_id = 0;
  std::uint64_t max_literals = default_max_literals;
};

struct ConstraintFormula {
  Formula formula;
  /// The formula's new variables follow this one.
  int top_id = 0;
};

// These throw LimitError.
ConstraintFormula formula_of(const Constraint& constraint, Encoder& encoder,
                             const FormulaRequest& request);
/// Without an `encoding` it chooses one.
ConstraintFormula formula_of(const Linear& constraint, const WeightedEncoding* encoding,
                             const FormulaRequest& request);

}  // namespace amk
