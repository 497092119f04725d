#pragma once

// A study's proofs. Each comes from a run of its own, so that no timed run pays for it.

#include <amk/bench/cases/amk_cases.hpp>
#include <amk/bench/results/results.hpp>

namespace amk {

/// Throws InputError unless VeriPB 3 is on the PATH.
void require_checker();

/// Whether a row says "unsatisfiable" or "optimal", which no solution can show.
bool needs_proof(const Json& row);

/// Answers again, with a proof in `folder`, and has VeriPB check it. The folder is gone afterwards.
/// The result's `proof` is `checked`, `rejected` or `unfinished`.
Json prove_answer(const NamedModel& model, const Policy& policy, Limits limits,
                  const std::filesystem::path& folder);

/// Marks a timed row. It becomes `wrong` if the proof was rejected, or is of another answer.
void apply_proof(Json& row, const Json& proved);

}  // namespace amk
