#pragma once

#include <amk/support/clock.hpp>

#include <csignal>
#include <functional>

namespace amk {

/// Thrown when Ctrl-C, SIGTERM or SIGHUP has come. No std::exception, so that nothing takes it for
/// an error.
struct Interrupted {};

/// From now on those signals let the program tidy up, where before they ended it.
void catch_interrupts();
/// Until it is called again, reaching `time` counts as an interrupt too.
void interrupt_at(Clock::time_point time);
bool interrupted();
void throw_if_interrupted();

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
