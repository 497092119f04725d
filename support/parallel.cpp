#include <amk/support/interrupt.hpp>
#include <amk/support/parallel.hpp>
#include <amk/support/worker.hpp>

#include <unistd.h>

#include <atomic>
#include <thread>

namespace amk {
namespace {

struct TaskQueue {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::array<char, 4000> error{};
};

[[noreturn]] void take_tasks(TaskQueue& queue, std::size_t count,
                             const std::function<void(std::size_t)>& task) {
  try {
    for (std::size_t index = 0; (index = queue.next++) < count;) task(index);
  } catch (const Interrupted&) {
    _exit(0);
  } catch (const std::exception& error) {
    if (!queue.has_failed.exchange(true)) {
      std::string_view(error.what()).copy(queue.error.data(), queue.error.size() - 1);
    }
  }
  _exit(0);
}

}  // namespace

std::optional<std::string> run_in_parallel(std::size_t count, int jobs,
                                           const std::function<void(std::size_t)>& task,
                                           const std::function<void()>& on_poll) {
  const auto queue = share_with_children<TaskQueue>();
  std::vector<pid_t> running;
  while (std::ssize(running) < jobs && running.size() < count) {
    running.push_back(fork_dependent());
    if (running.back() == 0) take_tasks(*queue, count, task);
  }
  std::optional<std::string> failure;
  while (!running.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    const bool must_stop = interrupted() || queue->has_failed;
    std::erase_if(running, [&](pid_t process) {
      if (must_stop) kill(process, SIGTERM);
      if (!has_ended(process)) return false;
      if (wait_for(process).exit_code != 0) failure = "a job was killed";
      return true;
    });
    on_poll();
  }
  return queue->has_failed ? queue->error.data() : failure;
}

}  // namespace amk
