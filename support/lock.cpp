#include <amk/cnf/errors.hpp>
#include <amk/support/durable_file.hpp>
#include <amk/support/lock.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

namespace amk {

Descriptor open_locked(const std::filesystem::path& path, const std::string& refusal) {
  require_writable(path);
  Descriptor file(check_system(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666),
                               "cannot write " + path.string()));
  // The workers of a killed process take a moment to die.
  for (int attempt = 0; attempt < 20; ++attempt) {
    if (flock(file.number(), LOCK_EX | LOCK_NB) == 0) return file;
    if (errno != EWOULDBLOCK) check_system(-1, "cannot lock " + path.string());
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  throw InputError(refusal);
}

}  // namespace amk
