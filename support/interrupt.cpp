#include <amk/support/interrupt.hpp>

#include <csignal>

namespace amk {
namespace {

volatile std::sig_atomic_t received = 0;
auto interrupt_time = Clock::time_point::max();

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(signal, [](int number) { received = number; });
    if (signal == SIGHUP && before == SIG_IGN) std::signal(signal, SIG_IGN);  // under nohup
  }
}

void interrupt_at(Clock::time_point time) { interrupt_time = time; }

bool interrupted() { return received != 0 || Clock::now() > interrupt_time; }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

int interrupt_exit_code() { return 128 + received; }

}  // namespace amk
