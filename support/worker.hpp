#pragma once

#include <amk/support/process.hpp>

#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace amk {

/// Takes one message.
using Send = std::function<void(std::string_view)>;

struct WorkerEnd : ProcessEnd {
  bool was_stopped = false;
  /// The work returned, and every message that it sent has been received.
  bool is_complete = false;
};

/// A child process that runs `work`. Whatever it started dies with it, and it dies with us or with
/// this object. Of our open files it has only standard error, to which it also prints, and the
/// descriptor `shared`.
class Worker {
 public:
  explicit Worker(const std::function<void(const Send&)>& work, int shared = -1);
  ~Worker();

  /// False too in a fork of the process that started it.
  bool is_working() const;
  /// Waits a moment for messages.
  void listen(const Send& receive);
  /// The same for several. `receive` hears the place of each message's sender, too.
  static void listen(std::span<Worker* const> workers,
                     const std::function<void(std::size_t, std::string_view)>& receive);
  /// Stops it if need be, and passes on its last messages.
  WorkerEnd end(const Send& receive);

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

/// Runs a worker until it ends or `must_stop` says so. Each whole message reaches `receive` at
/// once.
WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop, int shared = -1);

/// Zeros that this process and those that it forks all see. A page takes memory once it is used.
std::shared_ptr<void> shared_bytes(std::size_t size);

/// An object in such memory. It must hold no pointer.
template <class Object>
std::shared_ptr<Object> share_with_children() {
  const std::shared_ptr<void> memory = shared_bytes(sizeof(Object));
  return {memory, new (memory.get()) Object};
}

}  // namespace amk
