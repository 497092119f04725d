#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace amk {

/// Does the tasks 0..count-1, in that order, in up to `jobs` forked processes, and calls `on_poll`
/// while it waits. An interrupt ends it early, and so does a task's error.
/// Returns why tasks were left undone, but for an interrupt: that error, or a killed process.
std::optional<std::string> run_in_parallel(std::size_t count, int jobs,
                                           const std::function<void(std::size_t)>& task,
                                           const std::function<void()>& on_poll);

}  // namespace amk
