#include <amk/bench/sweep/slurm.hpp>
#include <amk/support/progress.hpp>

namespace amk {

void run_on_slurm(const Sweep& sweep, const SlurmRequest& request) {
  const auto missing = [&] {
    std::vector<Json> rounds;
    for (const Round& round : sweep.missing(Ledger(sweep.folder().shards()))) {
      rounds.push_back({round.cell, round.replicate});
    }
    return rounds;
  };
  const auto done = [&] { return sweep.done(Ledger(sweep.folder().shards())); };
  Progress progress(done(), sweep.total());
  run_job_array(sweep.folder().slurm(), request, missing,
                [&](const std::string& job) { progress.update(done(), job); });
}

void run_slurm_task(const Sweep& sweep, const std::filesystem::path& plan) {
  const Json share = task_share(plan);
  std::size_t taken = 0;
  const auto next = [&]() -> std::optional<Round> {
    if (taken == share.size()) return std::nullopt;
    const Json& round = share[taken++];
    return Round{round.at(0), round.at(1)};
  };
  sweep.work(Ledger(sweep.folder().shards()), next, [] {});
}

}  // namespace amk
