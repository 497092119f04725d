#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace amk {

/// Takes one message.
using Send = std::function<void(std::string_view)>;

struct WorkerEnd {
  bool was_stopped;
  /// In the form of waitpid().
  int status;
  std::uint64_t peak_resident_bytes;
};

/// Runs `work` in a child process, until it ends or `must_stop` says so. Each whole message that it
/// sends reaches `receive` at once. Whatever it started dies with it, and it dies with us.
WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop);

}  // namespace amk
