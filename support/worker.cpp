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

/// What a worker tells of its own end, as our host may take its exit status away.
struct LastWorkerState {
  std::atomic<std::size_t> messages_sent = 0;
  std::atomic<bool> has_returned = false;
  std::atomic<bool> at_processor_limit = false;
};

/// Cuts a pipe's bytes into messages, each of which follows its size.
class WorkerInbox {
 public:
  explicit WorkerInbox(Descriptor pipe = Descriptor()) : pipe_(std::move(pipe)) {}

  int descriptor() const { return pipe_.number(); }
  bool is_open() const { return is_open_; }
  std::size_t messages() const { return messages_; }

  /// False if nothing came in that time.
  bool read(int milliseconds, const Send& receive) {
    pollfd request{pipe_.number(), POLLIN, 0};
    if (poll(&request, 1, milliseconds) <= 0) return false;
    std::array<char, 1 << 16> chunk;
    const ssize_t count = ::read(pipe_.number(), chunk.data(), chunk.size());
    is_open_ = count > 0;
    if (is_open_) bytes_.append(chunk.data(), static_cast<std::size_t>(count));
    for (std::size_t size = 0; bytes_.size() >= sizeof(size);
         bytes_.erase(0, sizeof(size) + size)) {
      std::memcpy(&size, bytes_.data(), sizeof(size));
      if (bytes_.size() < sizeof(size) + size) break;
      ++messages_;
      receive(std::string_view(bytes_).substr(sizeof(size), size));
    }
    return is_open_;
  }

 private:
  Descriptor pipe_;
  std::string bytes_;
  std::size_t messages_ = 0;
  bool is_open_ = true;
};

namespace {

constexpr int listening_milliseconds = 10;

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

WorkerEnd end_worker(pid_t worker, bool was_stopped) {
  if (was_stopped) {
    kill(worker, SIGSTOP);
    kill_descendants(worker);
  }
  kill(-worker, SIGKILL);
  return {wait_for(worker), was_stopped};
}

}  // namespace

struct Worker::Child {
  std::shared_ptr<LastWorkerState> state = share_with_children<LastWorkerState>();
  WorkerInbox inbox;
  pid_t parent = getpid();
  /// 0 once it is waited for.
  pid_t id = 0;
};

Worker::Worker(const std::function<void(const Send&)>& work, int shared)
    : child_(std::make_unique<Child>()) {
  auto [reader, writer] = Descriptor::pipe();
  child_->id = fork_dependent();
  if (child_->id == 0) become_worker(work, writer, shared, *child_->state);
  setpgid(child_->id, child_->id);
  child_->inbox = WorkerInbox(std::move(reader));
}

Worker::~Worker() {
  if (child_->id != 0 && child_->parent == getpid()) end_worker(child_->id, is_working());
}

bool Worker::is_working() const {
  // The pipe may outlive the worker: in a process that another thread forked meanwhile.
  return child_->id != 0 && child_->inbox.is_open() && !has_ended(child_->id);
}

void Worker::listen(const Send& receive) { child_->inbox.read(listening_milliseconds, receive); }

void Worker::listen(std::span<Worker* const> workers,
                    const std::function<void(std::size_t, std::string_view)>& receive) {
  std::vector<pollfd> requests;
  for (const Worker* const worker : workers)
    requests.push_back({worker->child_->inbox.descriptor(), POLLIN, 0});
  poll(requests.data(), requests.size(), listening_milliseconds);
  for (std::size_t place = 0; place < workers.size(); ++place) {
    if (requests[place].revents != 0)
      workers[place]->child_->inbox.read(0, std::bind_front(receive, place));
  }
}

WorkerEnd Worker::end(const Send& receive) {
  WorkerEnd end = end_worker(child_->id, is_working());
  child_->id = 0;
  while (child_->inbox.read(0, receive)) continue;
  const LastWorkerState& state = *child_->state;
  end.at_processor_limit = state.at_processor_limit || (end.at_processor_limit && !end.was_stopped);
  end.is_complete = state.has_returned && state.messages_sent == child_->inbox.messages();
  return end;
}

WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop, int shared) {
  Worker worker(work, shared);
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
