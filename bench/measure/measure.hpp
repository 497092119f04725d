#pragma once

#include <amk/engine/jobs/job.hpp>

namespace amk {

/// One replicate, in a worker. A very short job is repeated, and the median run is reported.
/// Throws Interrupted as JobWorker::finish() does.
Record measure(const Job& job, const Limits& limits, std::uint64_t seed);

}  // namespace amk
