#pragma once

// The steps of a proof that rest on the rows of a flat model, which the checker holds.

#include <amk/cnf/proof.hpp>
#include <amk/search/relaxation.hpp>

namespace amk {

/// Derives `wanted` from a side that the checker holds, once its weights' common factor is divided
/// out. Returns 0 if `wanted` says nothing.
Proof::Id certify_side(Proof& proof, const Inequality& held, const Inequality& wanted);

/// The side of a relaxation's row that a multiple of this sign takes.
Proof::Id certify_row(Proof& proof, const Model& model, const Relaxation& relaxation,
                      std::size_t row, Wide multiple);

/// Derives what RowCombination says, and leaves no other step behind.
Proof::Id certify(Proof& proof, const Model& model, const Relaxation& relaxation,
                  const RowCombination& combination);

}  // namespace amk
