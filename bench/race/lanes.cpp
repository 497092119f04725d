#include <amk/bench/race/lanes.hpp>
#include <amk/bench/sweep/ledger.hpp>
#include <amk/support/interrupt.hpp>

#include <unistd.h>

#include <csignal>
#include <thread>

namespace amk {
namespace {

struct LaneBoard {
  std::atomic<std::size_t> next_block = 0;
  std::atomic<bool> failed = false;
  InlineText<1000> failure;
};

void take_blocks(const Course& course, const std::vector<Json>& blocks, LaneBoard& board,
                 const std::function<void(Json)>& keep) {
  try {
    for (std::size_t index = 0; (index = board.next_block++) < blocks.size();) {
      course.run_block(blocks[index], keep);
    }
  } catch (const Interrupted&) {
    return;  // what was measured has been kept
  }
}

[[noreturn]] void become_lane(const Course& course, const std::vector<Json>& blocks,
                              LaneBoard& board, const Journal& journal) {
  try {
    take_blocks(course, blocks, board, [&](const Json& line) { journal.append(line); });
  } catch (const std::exception& error) {
    if (!board.failed.exchange(true)) board.failure.assign(error.what());
  }
  _exit(0);
}

/// Moves the tasks' lines into the journal, and returns the most time that one of them took.
double gather_shards(const Journal& journal) {
  const std::filesystem::path shards = journal.folder() / "shards";
  std::filesystem::create_directories(shards);
  double longest = 0;
  for (const std::filesystem::path& shard : std::filesystem::directory_iterator(shards)) {
    double spent = 0;
    std::ifstream lines(shard);
    for (std::string text; std::getline(lines, text);) {
      const Json line = Json::parse(text, nullptr, false);
      if (!line.contains("result")) continue;
      journal.append(line);
      spent += line["result"].value("spent", 0.0);
    }
    longest = std::max(longest, spent);
    std::filesystem::remove(shard);
  }
  return longest;
}

}  // namespace

void run_in_lanes(const Course& course, const std::vector<Json>& blocks, const Journal& journal,
                  int jobs, const std::function<void()>& on_poll) {
  const std::shared_ptr<LaneBoard> board = share_with_children<LaneBoard>();
  if (jobs == 1 || blocks.size() == 1) {
    return take_blocks(course, blocks, *board, [&](const Json& line) {
      journal.append(line);
      on_poll();
    });
  }
  std::vector<pid_t> lanes;
  while (std::ssize(lanes) < jobs && lanes.size() < blocks.size()) {
    lanes.push_back(fork_dependent());
    if (lanes.back() == 0) become_lane(course, blocks, *board, journal);
  }
  bool was_killed = false;
  for (const pid_t lane : lanes) {
    while (!has_ended(lane)) {
      if (interrupted() || board->failed) {
        board->next_block = blocks.size();
        kill(lane, SIGTERM);
      }
      on_poll();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    was_killed |= wait_for(lane).exit_code != 0;
  }
  if (board->failed) throw LimitError(std::string(board->failure.view()));
  if (was_killed) throw LimitError("a job was killed; the same command resumes the race");
}

double run_on_slurm(const std::vector<Json>& blocks, Journal& journal, const SlurmRequest& request,
                    double seconds, const OnPoll& on_poll) {
  double spent = 0;
  const auto missing = [&] {
    spent += gather_shards(journal);
    std::vector<Json> pieces;
    for (Json block : blocks) {
      block["seconds"] = seconds - spent;
      if (!journal.batch(block["batch"]).has(block)) pieces.push_back(std::move(block));
    }
    return pieces;
  };
  run_job_array(journal.folder() / "slurm", request, missing, on_poll);
  const bool is_whole = missing().empty();
  if (is_whole || interrupted()) return spent;
  if (std::filesystem::remove(journal.folder() / "slurm" / "out-of-time")) return seconds;
  throw LimitError("a Slurm task ended early; see the logs in " +
                   (journal.folder() / "slurm").string() + ". The same command resumes the race");
}

void run_race_task(const Course& course, const std::filesystem::path& plan) {
  const Json share = task_share(plan);
  ShardWriter shard(plan.parent_path().parent_path() / "shards");
  for (const Contender& contender : course.field()) {
    if (contender.guest) course.prepare(contender);
  }
  const Clock::time_point deadline = seconds_from_now(share.at(0).at("seconds"));
  interrupt_at(deadline);
  LaneBoard board;
  take_blocks(course, share, board, [&](Json line) { shard.append(std::move(line)); });
  // Tells the end of the budget from a task that failed.
  if (Clock::now() > deadline) std::ofstream(plan.parent_path() / "out-of-time").put('\n');
}

}  // namespace amk
