#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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

/// In a worker: lets it grow by `allowance` at most. Returns the bytes that are resident now, which
/// came from its parent and are not to be charged to it.
std::uint64_t start_memory_account(std::optional<std::uint64_t> allowance);

/// The highest resident size since then, of this process or of a program that it ran.
std::uint64_t peak_resident_bytes();

/// An object that this process and those that it forks all see. It must hold no pointer.
template <class Object>
std::shared_ptr<Object> share_with_children() {
  void* memory =
      mmap(nullptr, sizeof(Object), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {new (memory) Object, [](Object* shared) { munmap(shared, sizeof(Object)); }};
}

}  // namespace amk
