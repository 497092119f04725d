#pragma once

// Long calls let other threads run, and end at once on Ctrl-C with its KeyboardInterrupt.

#include <functional>
#include <future>
#include <memory>
#include <thread>

namespace amk::python {

/// Runs code that touches Python from within without_lock().
using WithLock = std::function<void(const std::function<void()>&)>;

/// Runs `work` without the interpreter's lock. Whenever it asks whether it is interrupted, as a job
/// does while it waits for its worker, Python's signal handlers run and may throw.
void without_lock(const std::function<void(const WithLock&)>& work);

/// Waits without the lock until `is_done`, which may take a moment to answer.
void wait_without_lock(const std::function<bool()>& is_done);

/// For work that cannot be stopped and whose result is too large to copy from a worker. After
/// Ctrl-C it runs to its end unheeded, so it must own all that it uses.
template <class Work>
auto in_thread(Work work) {
  std::packaged_task<std::invoke_result_t<Work>()> task(std::move(work));
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  wait_without_lock(
      [&] { return result.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready; });
  return result.get();
}

}  // namespace amk::python
