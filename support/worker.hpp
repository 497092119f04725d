#pragma once

#include <amk/support/process.hpp>

#include <functional>
#include <memory>
#include <string_view>

namespace amk {

/// Takes one message.
using Send = std::function<void(std::string_view)>;

struct WorkerEnd : ProcessEnd {
  bool was_stopped = false;
  /// The work returned, and every message that it sent has been received.
  bool is_complete = false;
};

/// What a worker tells of its own end, as our host may take its exit status away.
struct LastWorkerState;

/// A child process that runs `work`. Whatever it started dies with it, and it dies with us or with
/// this object. Of our open files it has only standard error, to which it also prints, and the
/// descriptor `shared`.
class Worker {
 public:
  static constexpr int listening_milliseconds = 10;

  explicit Worker(const std::function<void(const Send&)>& work, int shared = -1);
  ~Worker();

  /// False too in a fork of the process that started it.
  bool is_working() const;
  /// Waits for messages, and passes on each whole one. False if nothing came in that time.
  bool listen(const Send& receive, int milliseconds = listening_milliseconds);
  /// For waiting on several workers at once.
  int descriptor() const { return pipe_.number(); }
  /// Stops it if need be, and passes on its last messages.
  WorkerEnd end(const Send& receive);

 private:
  WorkerEnd stop();

  std::shared_ptr<LastWorkerState> state_;
  pid_t parent_;
  /// 0 once it is waited for.
  pid_t id_ = 0;
  Descriptor pipe_;
  bool is_open_ = true;
  /// Each message follows its size.
  std::string unread_;
  std::size_t messages_received_ = 0;
};

/// Runs a worker until it ends or `must_stop` says so.
WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop);

/// Zeros that this process and those that it forks all see. A page takes memory once it is used.
std::shared_ptr<void> shared_bytes(std::size_t size);

/// An object in such memory. It must hold no pointer.
template <class Object>
std::shared_ptr<Object> share_with_children() {
  const std::shared_ptr<void> memory = shared_bytes(sizeof(Object));
  return {memory, new (memory.get()) Object};
}

}  // namespace amk
