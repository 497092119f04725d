#include <amk/bench/race/batch.hpp>
#include <amk/bench/sweep/shards.hpp>
#include <amk/support/interrupt.hpp>
#include <amk/support/parallel.hpp>

namespace amk {
namespace {

void run_in_turn(const RaceStudy& study, const std::vector<Json>& blocks,
                 const std::function<void(Json)>& keep) try {
  for (const Json& block : blocks) study.run_block(block, keep);
} catch (const Interrupted&) {
  return;  // what was measured has been kept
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

void run_locally(const RaceStudy& study, const std::vector<Json>& blocks, const Journal& journal,
                 int jobs, const std::function<void()>& on_poll) {
  if (jobs == 1 || blocks.size() == 1) {
    return run_in_turn(study, blocks, [&](const Json& line) {
      journal.append(line);
      on_poll();
    });
  }
  const auto run_block = [&](std::size_t index) {
    study.run_block(blocks[index], [&](const Json& line) { journal.append(line); });
  };
  if (const auto failure = run_in_parallel(blocks.size(), jobs, run_block, on_poll)) {
    throw LimitError(*failure + "; the same command resumes the race");
  }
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

void run_race_task(const RaceStudy& study, const std::filesystem::path& plan) {
  const Json share = task_share(plan);
  ShardWriter shard(plan.parent_path().parent_path() / "shards");
  for (const Contender& contender : study.field()) {
    if (contender.from_user) study.prepare(contender);
  }
  const Clock::time_point deadline = seconds_from_now(share.at(0).at("seconds"));
  interrupt_at(deadline);
  run_in_turn(study, share, [&](Json line) { shard.append(std::move(line)); });
  // Tells the end of the budget from a task that failed.
  if (Clock::now() > deadline) std::ofstream(plan.parent_path() / "out-of-time").put('\n');
}

}  // namespace amk
