#pragma once

// Checks formulas against the definition of a small model, by trying every assignment.

#include <amk/encoders/cardinality/verifier.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/problems/model.hpp>

namespace amk {

/// Checks that the clauses have exactly the model's solutions. Takes 2^n steps for n variables.
void verify_meaning(const Model& model, const ClauseStore& clauses, int variables,
                    Findings& findings);

/// Checks that unit propagation finds all that `claim` forces. Takes 3^n steps, and a table of 4^n.
void verify_propagation(const Model& claim, const ClauseStore& clauses, int variables,
                        Findings& findings);

/// Checks seeded constraints of up to `max_n` inputs: light, heavy and negative weights, one bound
/// or two, guards and groups. The strength is that for each bound alone, as to decide whether some
/// weights add up to a given sum is NP-hard.
Findings verify_encoding(const WeightedEncoding& encoding, int max_n);

}  // namespace amk
