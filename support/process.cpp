#include <amk/support/durable_file.hpp>
#include <amk/support/process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>

namespace amk {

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
  return Descriptor(check_system(memfd_create("amk", 0), "cannot create a scratch file"));
}

std::pair<Descriptor, Descriptor> Descriptor::pipe() {
  std::array<int, 2> ends{};
  check_system(pipe2(ends.data(), O_CLOEXEC), "cannot create a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::string Descriptor::contents() const { return contents_of(path()); }

void Descriptor::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, text.data(), text.size()));
    check_system(written, "cannot write");
    text.remove_prefix(static_cast<std::size_t>(written));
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
    for (pid_t child = 0; children >> child;) {
      kill(child, SIGSTOP);  // so that it starts no more
      kill_descendants(child);
      kill(child, SIGKILL);
    }
  }
}

void unset_variables(std::string_view prefix) {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with(prefix)) names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

int wait_for(pid_t child) {
  int status = 0;
  check_system(TEMP_FAILURE_RETRY(waitpid(child, &status, 0)), "cannot wait for a process");
  return status;
}

std::string describe_status(int status) {
  if (WIFEXITED(status)) return fmt::format("exit code {}", WEXITSTATUS(status));
  return fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace amk
