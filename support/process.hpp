#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace amk {

/// Returns `result`, or throws std::system_error with `what` if it is negative.
int check_system(long result, const std::string& what);

/// Flushes standard output, and throws if anything printed was lost. A bare fflush() would drop the
/// cause.
void flush_output();

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  /// A file that lives in memory, so that no kill can leave it behind.
  static Descriptor scratch_file();
  /// The reading end, then the writing end.
  static std::pair<Descriptor, Descriptor> pipe();
  /// Unlike a pipe, it can be written to without a signal if the reader has died.
  static std::pair<Descriptor, Descriptor> socket_pair();

  int number() const { return number_; }
  /// A name under which this process, or a child that inherits it, can open the file.
  std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }
  /// The whole of a regular file.
  std::string contents() const;
  void write(std::string_view text) const;

 private:
  int number_;
};

/// For a program's start. Undoes what a daemon may pass on: SIGCHLD ignored, which loses the
/// children's statuses, and closed standard streams, whose numbers our files would take.
void reset_inherited_state();

/// Forks. The child is killed when its parent dies, however that comes about.
pid_t fork_dependent();

/// Replaces this process with a program from the PATH. Throws if it cannot be started.
[[noreturn]] void execute(const std::vector<std::string>& command);

/// Starts a dependent program with the given standard input, output and error; -1 keeps ours.
pid_t start_program(const std::vector<std::string>& command, std::array<int, 3> streams);

/// Whether a child has ended. It is still to be waited for.
bool has_ended(pid_t child);

/// Kills what a process has started, and what that has started, in whatever group or session.
void kill_descendants(pid_t ancestor);
void kill_with_descendants(pid_t process);

/// Removes the environment variables whose names start so.
void unset_variables(std::string_view prefix);

/// How a child ended. Nothing is known if our host ignores SIGCHLD, or has waited for it first.
struct ProcessEnd {
  std::optional<int> exit_code = std::nullopt;
  std::optional<int> signal = std::nullopt;
  /// It used up the processor time of `ulimit -t`, soft or hard.
  bool at_processor_limit = false;
  std::uint64_t peak_resident_bytes = 0;

  /// "exit code 3" or "signal 11 (Segmentation fault)".
  std::string describe() const;
};

inline constexpr const char* processor_limit_reached = "the limit on processor time was reached";

ProcessEnd wait_for(pid_t child);

}  // namespace amk
