#pragma once

#include <amk/support/clock.hpp>

#include <csignal>
#include <functional>
#include <optional>
#include <string>

namespace amk {

/// Thrown when Ctrl-C, SIGTERM, SIGHUP or SIGXCPU has come. No std::exception, so that nothing
/// takes it for an error.
struct Interrupted {};

/// From now on those signals let the program tidy up, where before they ended it.
void catch_interrupts();
bool interrupted();
void throw_if_interrupted();

/// While one lives, reaching `time` counts as an interrupt too.
struct InterruptAt {
  explicit InterruptAt(Clock::time_point time);
  ~InterruptAt();
};

/// For work that cannot look out for interrupts, such as waiting for a pipe. While one lives, the
/// program ends with its farewell at a signal that catch_interrupts() caught, or after `seconds`.
class ExitWhenStopped {
 public:
  struct Farewell {
    std::string output;
    /// For standard error.
    std::string at_time_limit;
    int exit_code;
    /// Is deleted, if there is one.
    std::string stale_file = {};
  };

  ExitWhenStopped(std::optional<double> seconds, Farewell farewell);
  ExitWhenStopped(const ExitWhenStopped&) = delete;
  ~ExitWhenStopped();

 private:
  Farewell farewell_;
};

/// While one lives, interrupted() on this thread first calls `check`, which interrupts by throwing.
/// For a host that handles signals itself, as Python does. Forked processes do not call it.
class InterruptCheck {
 public:
  explicit InterruptCheck(const std::function<void()>& check);
  InterruptCheck(const InterruptCheck&) = delete;
  ~InterruptCheck();

 private:
  std::function<void()> before_;
};

/// While one lives, signals to this thread wait.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  sigset_t before_{};
};

/// 128 plus the signal's number, as shells report it.
int interrupt_exit_code();

}  // namespace amk
