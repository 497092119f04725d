#include <amk/support/interrupt.hpp>

#include <unistd.h>

#include <utility>

namespace amk {
namespace {

volatile std::sig_atomic_t received = 0;
auto interrupt_time = Clock::time_point::max();
thread_local std::function<void()> host_check;

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, [](int number) { received = number; });
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);  // under nohup
  }
}

void interrupt_at(Clock::time_point time) { interrupt_time = time; }

InterruptCheck::InterruptCheck(const std::function<void()>& check)
    : before_(std::exchange(host_check, [check, host = getpid()] {
        if (getpid() == host) check();
      })) {}

InterruptCheck::~InterruptCheck() { host_check = std::move(before_); }

bool interrupted() {
  // A copy, as the check may run code that sets another.
  if (const auto check = host_check) check();
  return received != 0 || Clock::now() > interrupt_time;
}

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

HeldSignals::HeldSignals() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before_);
}

HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

int interrupt_exit_code() { return 128 + received; }

}  // namespace amk
