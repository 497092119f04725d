// The ways to measure what a sweep lacks.

#include <amk/bench/sweep/sweep.hpp>
#include <amk/support/parallel.hpp>
#include <amk/support/progress.hpp>

namespace amk {

void Sweep::run_locally(const StoredRows& stored, int jobs) const {
  const std::vector<Round> rounds = missing(stored);
  const auto rows_written = share_with_children<std::atomic<std::size_t>>();
  std::optional<ShardWriter> shard;  // each process opens its own
  const auto task = [&](std::size_t index) {
    if (!shard) shard.emplace(folder_.shards());
    *rows_written += measure(rounds[index], stored, *shard);
  };
  const std::size_t done_before = done(stored);
  Progress progress(done_before, total());
  const auto show = [&] { progress.update(std::min(done_before + *rows_written, total())); };
  warm_up_solvers();
  if (const auto failure = run_in_parallel(rounds.size(), jobs, task, show)) {
    throw LimitError(*failure + "\nWhat was measured is kept; the same command resumes.");
  }
}

void Sweep::run_on_slurm(const SlurmRequest& request) const {
  const auto pieces = [&] {
    std::vector<Json> rounds;
    for (const auto [cell, replicate] : missing(StoredRows(folder_.shards()))) {
      rounds.push_back({cell, replicate});
    }
    return rounds;
  };
  const auto count = [&] { return done(StoredRows(folder_.shards())); };
  Progress progress(count(), total());
  run_job_array(folder_.slurm(), request, pieces,
                [&](const std::string& job) { progress.update(count(), job); });
}

void Sweep::run_slurm_task(const std::filesystem::path& plan) const {
  const StoredRows stored(folder_.shards());
  ShardWriter shard(folder_.shards());
  warm_up_solvers();
  for (const Json& round : task_share(plan)) measure({round.at(0), round.at(1)}, stored, shard);
}

std::size_t Sweep::measure(Round round, const StoredRows& stored, ShardWriter& shard) const {
  const std::uint64_t seed = settings_.seed_of(round.replicate);
  std::size_t rows = 0;
  for (const Case* subject : running_order(cells_.at(round.cell), seed)) {
    if (stored.measured_here(*subject, round.replicate)) continue;
    const Record record = measure_case(*subject, settings_.limits, seed);
    shard.append(make_row(*subject, record, settings_, round.replicate));
    ++rows;
  }
  return rows;
}

}  // namespace amk
