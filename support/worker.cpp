#include <amk/support/process.hpp>
#include <amk/support/worker.hpp>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace amk {
namespace {

std::uint64_t peak_of(const rusage& usage) {
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

void lower_limit(__rlimit_resource resource, std::uint64_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

[[noreturn]] void become_worker(const std::function<void(const Send&)>& work,
                                const Descriptor& pipe) noexcept {
  // A group of its own lets the parent kill a solver program's children too, and keeps the
  // terminal's Ctrl-C from making a crash of the work.
  setpgid(0, 0);
  std::signal(SIGTTOU, SIG_IGN);
  // What a program leaves running becomes our child, and so can be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // If the parent dies, the whole group goes.
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  work([&](std::string_view message) {
    const std::size_t size = message.size();
    pipe.write({reinterpret_cast<const char*>(&size), sizeof(size)});
    pipe.write(message);
  });
  kill_descendants(getpid());
  _exit(0);
}

/// Cuts a pipe's bytes into messages, each of which follows its size.
class Inbox {
 public:
  Inbox(const Descriptor& pipe, const Send& receive) : pipe_(pipe), receive_(receive) {}

  bool is_open() const { return is_open_; }

  /// False if nothing came in that time.
  bool read(int milliseconds) {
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
      receive_(std::string_view(bytes_).substr(sizeof(size), size));
    }
    return is_open_;
  }

 private:
  const Descriptor& pipe_;
  const Send& receive_;
  std::string bytes_;
  bool is_open_ = true;
};

WorkerEnd put_down(pid_t worker, bool was_stopped) {
  if (was_stopped) {
    kill(worker, SIGSTOP);
    kill_descendants(worker);
  }
  kill(-worker, SIGKILL);
  int status = 0;
  rusage usage{};
  check_system(TEMP_FAILURE_RETRY(wait4(worker, &status, 0, &usage)), "cannot wait for a worker");
  return {was_stopped, status, peak_of(usage)};
}

}  // namespace

WorkerEnd run_worker(const std::function<void(const Send&)>& work, const Send& receive,
                     const std::function<bool()>& must_stop) {
  auto [reader, writer] = Descriptor::pipe();
  const pid_t worker = fork_dependent();
  if (worker == 0) become_worker(work, writer);
  setpgid(worker, worker);
  writer = Descriptor();

  Inbox inbox(reader, receive);
  // The pipe may outlive the worker: in a process that another thread forked meanwhile.
  const auto is_working = [&] { return inbox.is_open() && !has_ended(worker); };
  try {
    while (is_working() && !must_stop()) inbox.read(10);
  } catch (...) {
    put_down(worker, true);
    throw;
  }
  const WorkerEnd end = put_down(worker, is_working());
  while (inbox.read(0)) continue;
  return end;
}

std::uint64_t start_memory_account(std::optional<std::uint64_t> allowance) {
  std::uint64_t total = 0;
  std::uint64_t resident = 0;
  std::uint64_t unused = 0;
  std::uint64_t data = 0;
  std::ifstream("/proc/self/statm") >> total >> resident >> unused >> unused >> unused >> data;
  const auto page = static_cast<std::uint64_t>(getpagesize());
  // RLIMIT_DATA leaves out address space that is only reserved, such as a thread's malloc arena.
  if (allowance) lower_limit(RLIMIT_DATA, data * page + *allowance);
  lower_limit(RLIMIT_CORE, 0);
  return resident * page;
}

std::uint64_t peak_resident_bytes() {
  rusage own{};
  rusage children{};
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return std::max(peak_of(own), peak_of(children));
}

}  // namespace amk
