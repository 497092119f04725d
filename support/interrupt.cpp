#include <amk/support/interrupt.hpp>

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <limits>
#include <utility>

namespace amk {
namespace {

volatile std::sig_atomic_t received = 0;
auto interrupt_time = Clock::time_point::max();
thread_local std::function<void()> host_check;
std::atomic<const ExitWhenStopped::Farewell*> active_farewell = nullptr;

void on_stop_signal(int number) {
  received = number;
  const ExitWhenStopped::Farewell* const last = active_farewell;
  if (last == nullptr) return;
  std::ignore = write(STDOUT_FILENO, last->output.data(), last->output.size());
  if (number == SIGALRM || number == SIGXCPU) {
    std::ignore = write(STDERR_FILENO, last->at_time_limit.data(), last->at_time_limit.size());
  }
  unlink(last->stale_file.c_str());
  _exit(last->exit_code);
}

/// 0 turns it off.
void set_alarm(double seconds, int clock = ITIMER_REAL) {
  const auto micros = static_cast<long>(seconds * 1e6);
  const itimerval once{{}, {micros / 1'000'000, micros % 1'000'000}};
  setitimer(clock, &once, nullptr);
}

/// `ulimit -t` sets the hard limit too, at which the kernel kills without a SIGXCPU first.
void warn_before_processor_limit() {
  constexpr double seconds_to_tidy_up = 0.2;
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  if (limit.rlim_max > std::numeric_limits<int>::max()) return;
  const double used = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  std::signal(SIGPROF, [](int) { on_stop_signal(SIGXCPU); });
  set_alarm(std::max(static_cast<double>(limit.rlim_max) - used - seconds_to_tidy_up, 1e-5),
            ITIMER_PROF);
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXCPU}) {
    const auto before = std::signal(signal, on_stop_signal);
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);  // under nohup
  }
  warn_before_processor_limit();
}

ExitWhenStopped::ExitWhenStopped(std::optional<double> seconds, Farewell farewell)
    : farewell_(std::move(farewell)) {
  std::fflush(stdout);
  active_farewell = &farewell_;
  if (received != 0) on_stop_signal(received);
  if (!seconds) return;
  std::signal(SIGALRM, on_stop_signal);
  set_alarm(std::max(*seconds, 1e-5));
}

ExitWhenStopped::~ExitWhenStopped() {
  set_alarm(0);
  active_farewell = nullptr;
}

InterruptAt::InterruptAt(Clock::time_point time) { interrupt_time = time; }
InterruptAt::~InterruptAt() { interrupt_time = Clock::time_point::max(); }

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
