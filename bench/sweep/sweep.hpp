#pragma once

#include <amk/bench/sweep/job_array.hpp>
#include <amk/bench/sweep/shards.hpp>

namespace amk {

/// One replicate of one cell: the unit of work, so that its pairs share a worker.
struct Round {
  std::size_t cell;
  int replicate;
};

/// The folder of docs/sweeps.md.
struct SweepFolder {
  std::filesystem::path root;

  std::filesystem::path manifest() const { return root / "sweep.json"; }
  std::filesystem::path shards() const { return root / "shards"; }
  std::filesystem::path results() const { return root / "results.json"; }
  std::filesystem::path slurm() const { return root / "slurm"; }

  /// Held until the descriptor is closed in this process and all its workers. Throws InputError if
  /// a live sweep holds it.
  Descriptor lock() const;
  Json read_manifest() const;

  /// Throws UsageError if results.json is anything but an earlier merge of this sweep.
  void refuse_foreign_results() const;

  struct Merged {
    std::size_t missing;
    bool faulty;
  };
  /// Writes results.json from the shards.
  Merged merge() const;
};

/// Settings and their cases, bound to a folder.
class Sweep {
 public:
  /// Starts the folder, or continues it. Throws InputError if it holds other settings.
  Sweep(SweepFolder folder, Settings settings, std::vector<Cell> cells);

  const SweepFolder& folder() const { return folder_; }
  const std::vector<Cell>& cells() const { return cells_; }
  std::size_t total() const { return count_measurements(cells_, settings_); }
  std::size_t done(const StoredRows& stored) const;
  /// The rounds that lack a row. Cells alternate, so that the pace so far predicts the rest.
  std::vector<Round> missing(const StoredRows& stored) const;

  /// Throws InputError unless the solvers are those that the folder began with.
  void require_same_solvers() const;

  /// Measures what is missing with `jobs` processes. Returns early on Ctrl-C.
  void run_locally(const StoredRows& stored, int jobs) const;
  /// The same as a job array.
  void run_on_slurm(const SlurmRequest& request) const;
  /// Measures this array task's share of the rounds in `plan`.
  void run_slurm_task(const std::filesystem::path& plan) const;

 private:
  void start();
  void resume();
  /// Returns how many rows it wrote.
  std::size_t measure(Round round, const StoredRows& stored, ShardWriter& shard) const;

  SweepFolder folder_;
  Settings settings_;
  std::vector<Cell> cells_;
};

}  // namespace amk
