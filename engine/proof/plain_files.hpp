#pragma once

// The files beside a proof, in the narrow OPB that the checker reads.

#include <amk/engine/proof/proof_file.hpp>

namespace amk {

/// What the checker minimises at a penalty of 0.
Wide least_value(const Objective& objective);

/// Each side of each row that says anything, and the limit on the penalty as one more row.
void write_plain_model(const ProofRequest& request, const Model& flat, bool with_objective,
                       const std::vector<std::string>& names);

/// The checker wants the model's `objective` in it, if that has one.
void write_plain_formula(const ProofRequest& request, const ClauseStore& formula,
                         const Objective* objective, const std::vector<std::string>& names);

}  // namespace amk
