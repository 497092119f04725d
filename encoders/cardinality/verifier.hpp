#pragma once

// Checks formulas against the definition of their constraint, by trying every assignment.

#include <amk/cnf/clause_store.hpp>
#include <amk/encoders/cardinality/encoder.hpp>

#include <string>

namespace amk {

/// What unit propagation on the clauses achieves, weakest first.
enum class Strength {
  /// A broken bound can go unnoticed until more is assigned.
  weak,
  /// A broken bound is always a conflict.
  detects_conflicts,
  /// Besides, every input or guard that the constraint forces is propagated.
  arc_consistent,
};

std::string_view to_string(Strength strength);

struct Findings {
  /// A counterexample to the formula's meaning or to its predicted size; empty if there is none.
  std::string fault;
  Strength strength = Strength::arc_consistent;
  /// Why the strength is not higher.
  std::string weakness;
  std::uint64_t formulas = 0;
  /// Full and partial ones.
  std::uint64_t assignments = 0;

  /// Whether the meaning is right, and the strength is what the encoding claims.
  bool confirm(const Encoding& encoding) const { return confirm(encoding.arc_consistent); }
  bool confirm(bool arc_consistent) const {
    return fault.empty() && (strength == Strength::arc_consistent || !arc_consistent);
  }
};

/// Checks clauses that claim to say `shape` of the variables 1..n, under the guard n+1 if it has
/// one. Takes up to 3^n steps.
void verify_formula(const Shape& shape, const ClauseStore& clauses, int variables,
                    Findings& findings);

/// Checks every bound and range that the encoding accepts, guarded and not, up to `max_n` inputs.
Findings verify_encoding(const Encoding& encoding, int max_n);

}  // namespace amk
