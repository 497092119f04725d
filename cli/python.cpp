#include <amk/cli/commands.hpp>
#include <amk/support/build_info.hpp>
#include <amk/support/process.hpp>

#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace amk {

std::vector<std::string> python_command(const std::string& module,
                                        const std::vector<std::string>& arguments) {
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  setenv("PYTHONPATH", (prefix / "share" / "amk").c_str(), 1);
  const char* const chosen = std::getenv("AMK_PYTHON");
  // -P keeps a `plots` in the user's folder from shadowing ours; -B leaves the install as it was.
  std::vector<std::string> command{chosen ? chosen : std::string(build_info.python), "-PB", "-m",
                                   module};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

void become_python(const std::string& module, const std::vector<std::string>& arguments) {
  // Ctrl-C during the interpreter's start would print a traceback. plots/program.py lets it in.
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, nullptr);
  execute(python_command(module, arguments));
}

}  // namespace amk
