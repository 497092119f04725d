#pragma once

// The workload `Encode`: how fast clauses are built into memory that is already in use.

#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/engine/jobs/job.hpp>

namespace amk {

/// At most k of n, by an encoder that has met that shape before. Planning is recorded as `plan_s`.
Job encode_job(const Encoding& encoding, int n, int k);

/// The yardstick: fills as many bytes as Seq writes for at most k of n.
Job memset_job(int n, int k);

}  // namespace amk
