#include <amk/support/durable_file.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>

namespace amk {
namespace {

/// A daemon has no standard streams, and a new file would take the number of one. What a child
/// prints, or puts in that stream's place, would then spoil the file.
Descriptor above_standard_streams(Descriptor file, int duplication) {
  if (file.number() > STDERR_FILENO) return file;
  return Descriptor(
      check_system(fcntl(file.number(), duplication, STDERR_FILENO + 1), "cannot open a file"));
}

/// The kernel counts processor time more coarsely than it reports it.
bool has_used_hard_processor_limit(const rusage& usage) {
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime) >
         0.8 * static_cast<double>(limit.rlim_max);
}

}  // namespace

int check_system(long result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return static_cast<int>(result);
}

void flush_output() {
  check_system(std::fflush(stdout) != 0 || std::ferror(stdout) != 0 ? -1 : 0,
               "cannot write the output");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor Descriptor::scratch_file() {
  return above_standard_streams(
      Descriptor(check_system(memfd_create("amk", 0), "cannot create a scratch file")), F_DUPFD);
}

std::pair<Descriptor, Descriptor> Descriptor::pipe() {
  std::array<int, 2> ends{};
  check_system(pipe2(ends.data(), O_CLOEXEC), "cannot create a pipe");
  return {above_standard_streams(Descriptor(ends[0]), F_DUPFD_CLOEXEC),
          above_standard_streams(Descriptor(ends[1]), F_DUPFD_CLOEXEC)};
}

std::pair<Descriptor, Descriptor> Descriptor::socket_pair() {
  std::array<int, 2> ends{};
  check_system(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
               "cannot create a socket");
  return {above_standard_streams(Descriptor(ends[0]), F_DUPFD_CLOEXEC),
          above_standard_streams(Descriptor(ends[1]), F_DUPFD_CLOEXEC)};
}

std::string Descriptor::contents() const { return contents_of(path()); }

void Descriptor::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, text.data(), text.size()));
    check_system(written, "cannot write");
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void reset_inherited_state() {
  std::signal(SIGCHLD, SIG_DFL);
  // Input and output are opened the wrong way round, so that using them still fails.
  for (const auto& [stream, mode] :
       {std::pair(STDIN_FILENO, O_WRONLY), {STDOUT_FILENO, O_RDONLY}, {STDERR_FILENO, O_WRONLY}}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", mode);
  }
}

pid_t fork_dependent() {
  check_system(std::fflush(stdout), "cannot write the output");
  std::fflush(nullptr);
  const pid_t parent = getpid();
  const pid_t child = check_system(fork(), "cannot start a process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);  // it died before we asked
  }
  return child;
}

void execute(const std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  std::fflush(nullptr);
  execvp(arguments.front(), arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + command.front());
}

pid_t start_program(const std::vector<std::string>& command, std::array<int, 3> streams) {
  const pid_t child = fork_dependent();
  if (child != 0) return child;
  for (std::size_t target = 0; target < streams.size(); ++target) {
    if (streams[target] >= 0) dup2(streams[target], static_cast<int>(target));
  }
  try {
    execute(command);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    _exit(127);
  }
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid == child;
}

void kill_descendants(pid_t ancestor) {
  std::error_code gone;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", ancestor), gone)) {
    std::istringstream children(contents_of(thread.path() / "children"));
    for (pid_t child = 0; children >> child;) kill_with_descendants(child);
  }
}

void kill_with_descendants(pid_t process) {
  kill(process, SIGSTOP);  // so that it starts no more
  kill_descendants(process);
  kill(process, SIGKILL);
}

void unset_variables(std::string_view prefix) {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with(prefix)) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

ProcessEnd wait_for(pid_t child) {
  int status = 0;
  rusage usage{};
  if (TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage)) < 0) return {};
  ProcessEnd end{.peak_resident_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024};
  if (WIFEXITED(status)) end.exit_code = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) end.signal = WTERMSIG(status);
  // A shell reports the signal that ended its command as 128 plus the number.
  const int cause = end.signal.value_or(end.exit_code.value_or(0) - 128);
  end.at_processor_limit =
      cause == SIGXCPU || (cause == SIGKILL && has_used_hard_processor_limit(usage));
  return end;
}

std::string ProcessEnd::describe() const {
  if (exit_code) return fmt::format("exit code {}", *exit_code);
  return signal ? fmt::format("signal {} ({})", *signal, strsignal(*signal)) : "an unknown status";
}

}  // namespace amk
