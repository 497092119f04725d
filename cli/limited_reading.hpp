#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/problems/model.hpp>

namespace amk {

/// Reads a model under a solving command's limits, and takes what that used off them. At a limit
/// or a signal it prints `s UNKNOWN`, or the same as JSON, deletes any `stale_file`, and ends the
/// command. Later signals throw Interrupted.
Model read_within(Limits& limits, const std::function<Model()>& read, bool json = false,
                  const std::string& stale_file = {});

}  // namespace amk
