#pragma once

#include <amk/bench/sweep/ledger.hpp>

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

/// A settings bound to its folder.
class Sweep {
 public:
  /// Starts the folder, or continues it. Throws InputError if it holds other settings.
  Sweep(SweepFolder folder, Settings settings, std::vector<Cell> cells);

  const SweepFolder& folder() const { return folder_; }
  std::size_t total() const { return count_measurements(cells_, settings_); }
  std::size_t done(const Ledger& ledger) const;
  /// The rounds that lack a row. Cells alternate, so that the pace so far predicts the rest.
  std::vector<Round> missing(const Ledger& ledger) const;

  /// Throws InputError unless the solvers are those that the folder began with.
  void require_same_solvers() const;

  /// Runs and checks users' encoder programs once, for all later workers.
  void prepare() const;

  /// Measures the rounds that `next` hands out, into a new shard.
  void work(const Ledger& ledger, const std::function<std::optional<Round>()>& next,
            const std::function<void()>& on_row) const;

 private:
  void start();
  void resume();

  SweepFolder folder_;
  Settings settings_;
  std::vector<Cell> cells_;
};

/// Measures what is missing with `jobs` worker processes. Returns early on Ctrl-C.
void run_locally(const Sweep& sweep, const Ledger& ledger, int jobs);

}  // namespace amk
