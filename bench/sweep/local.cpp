#include <amk/bench/sweep/sweep.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/progress.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace amk {
namespace {

struct Board {
  std::atomic<std::size_t> next_round = 0;
  std::atomic<std::size_t> rows_written = 0;
  std::atomic<bool> failed = false;
  InlineText<1000> failure;
};

[[noreturn]] void work(const Sweep& sweep, const Ledger& ledger, const std::vector<Round>& rounds,
                       Board& board) {
  const auto next = [&]() -> std::optional<Round> {
    const std::size_t index = board.next_round++;
    return index < rounds.size() ? std::optional(rounds[index]) : std::nullopt;
  };
  try {
    sweep.work(ledger, next, [&] { ++board.rows_written; });
  } catch (const Interrupted&) {
    _exit(interrupt_exit_code());
  } catch (const std::exception& error) {
    if (!board.failed.exchange(true)) board.failure.assign(error.what());
  }
  _exit(0);
}

}  // namespace

void run_locally(const Sweep& sweep, const Ledger& ledger, int jobs) {
  const std::vector<Round> rounds = sweep.missing(ledger);
  const std::shared_ptr<Board> board = share_with_children<Board>();
  std::vector<pid_t> workers;
  while (std::ssize(workers) < jobs && workers.size() < rounds.size()) {
    workers.push_back(fork_dependent());
    if (workers.back() == 0) work(sweep, ledger, rounds, *board);
  }

  const std::size_t done_before = sweep.done(ledger);
  Progress progress(done_before, sweep.total());
  while (!workers.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::erase_if(workers, [](pid_t worker) { return waitpid(worker, nullptr, WNOHANG) != 0; });
    if (interrupted() || board->failed) {
      for (const pid_t worker : workers) kill(worker, SIGTERM);
    }
    progress.update(std::min(done_before + board->rows_written, sweep.total()));
  }
  if (board->failed) {
    throw LimitError(std::string(board->failure.view()) +
                     "\nWhat was measured is kept; the same command resumes.");
  }
}

}  // namespace amk
