#include <amk/support/worker.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>

namespace amk {

struct LastWorkerState {
  std::atomic<std::size_t> messages_sent = 0;
  std::atomic<bool> has_returned = false;
  std::atomic<bool> at_processor_limit = false;
};

namespace {

/// Set in a worker alone, for its signal handler.
LastWorkerState* own_state = nullptr;
pid_t own_parent = 0;

/// A pipe, a socket or a lock of the host's must end when the host closes it. Each is replaced by
/// /dev/null and not closed, so that no stale object can write to a later file of that number.
void let_go_of_files(int pipe, int shared) {
  // A true standard error outlives an exec. Anything else has only taken the number.
  const bool has_errors = fcntl(STDERR_FILENO, F_GETFD) == 0;
  reset_inherited_state();
  const Descriptor null(open("/dev/null", O_RDWR));
  std::vector<int> files;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    files.push_back(std::stoi(entry.path().filename()));
  }
  for (const int file : files) {
    if (file > STDERR_FILENO && file != pipe && file != shared)
      dup3(null.number(), file, O_CLOEXEC);
  }
  dup2(null.number(), STDIN_FILENO);
  if (!has_errors) dup2(null.number(), STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void take_own_signals() {
  std::signal(SIGTTOU, SIG_IGN);
  // If the parent dies, the whole group goes. The signal also comes if only its thread has ended.
  own_parent = getppid();
  std::signal(SIGHUP, [](int) {
    if (getppid() != own_parent) kill(0, SIGKILL);
  });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  std::signal(SIGXCPU, [](int) {
    own_state->at_processor_limit = true;
    kill(0, SIGKILL);
  });
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void become_worker(const std::function<void(const Send&)>& work,
                                const Descriptor& pipe, int shared,
                                LastWorkerState& state) noexcept {
  own_state = &state;
  // A group of its own lets the parent kill a solver program's children too, and keeps the
  // terminal's Ctrl-C from making a crash of the work.
  setpgid(0, 0);
  // What a program leaves running becomes our child, and so can be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  take_own_signals();
  let_go_of_files(pipe.number(), shared);
  work([&](std::string_view message) {
    const std::size_t size = message.size();
    ++state.messages_sent;
    pipe.write(std::string(reinterpret_cast<const char*>(&size), sizeof(size)).append(message));
  });
  state.has_returned = true;
  kill_descendants(getpid());
  _exit(0);
}

}  // namespace

Worker::Worker(const std::function<void(const Send&)>& work, int shared)
    : state_(share_with_children<LastWorkerState>()), parent_(getpid()) {
  auto [reader, writer] = Descriptor::pipe();
  id_ = fork_dependent();
  if (id_ == 0) become_worker(work, writer, shared, *state_);
  setpgid(id_, id_);
  pipe_ = std::move(reader);
}

Worker::~Worker() {
  if (id_ != 0 && parent_ == getpid()) stop();
}

bool Worker::is_working() const {
  // The pipe may outlive the worker: in a process that another thread forked meanwhile.
  return id_ != 0 && is_open_ && !has_ended(id_);
}

bool Worker::listen(const Send& receive, int milliseconds) {
  pollfd request{pipe_.number(), POLLIN, 0};
  if (poll(&request, 1, milliseconds) <= 0) return false;
  std::array<char, 1 << 16> chunk;
  const ssize_t count = read(pipe_.number(), chunk.data(), chunk.size());
  is_open_ = count > 0;
  if (is_open_) unread_.append(chunk.data(), static_cast<std::size_t>(count));
  for (std::size_t size = 0; unread_.size() >= sizeof(size);) {
    std::memcpy(&size, unread_.data(), sizeof(size));
    if (unread_.size() < sizeof(size) + size) break;
    ++messages_received_;
    receive(std::string_view(unread_).substr(sizeof(size), size));
    unread_.erase(0, sizeof(size) + size);
  }
  return is_open_;
}

WorkerEnd Worker::stop() {
  const bool was_working = is_working();
  if (was_working) kill_with_descendants(id_);
  kill(-id_, SIGKILL);
  return {wait_for(std::exchange(id_, 0)), was_working};
}

WorkerEnd Worker::end(const Send& receive) {
  WorkerEnd end = stop();
  while (listen(receive, 0)) continue;
  end.at_processor_limit =
      state_->at_processor_limit || (end.at_processor_limit && !end.was_stopped);
  end.is_complete = state_->has_returned && state_->messages_sent == messages_received_;
  return end;
}

WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop) {
  Worker worker(work);
  while (worker.is_working() && !must_stop()) worker.listen(receive);
  return worker.end(receive);
}

std::shared_ptr<void> shared_bytes(std::size_t size) {
  size = std::max<std::size_t>(size, 1);
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {memory, [size](void* bytes) { munmap(bytes, size); }};
}

}  // namespace amk
