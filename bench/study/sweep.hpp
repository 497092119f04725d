#pragma once

#include <amk/bench/study/rounds.hpp>

namespace amk {

/// The folder of docs/sweeps.md.
struct SweepFolder {
  std::filesystem::path root;

  std::filesystem::path manifest() const { return root / "sweep.json"; }
  std::filesystem::path shards() const { return root / "shards"; }
  std::filesystem::path results() const { return root / "results.json"; }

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
  /// The rounds that lack a row, each a cell and a replicate. Cells alternate, so that the pace
  /// so far predicts the rest.
  std::vector<Json> missing(const StoredRows& stored) const;

  /// Throws InputError unless the solvers are those that the folder began with.
  void require_same_solvers() const;

  /// Measures what is missing, or in a task its share of that. Returns early on Ctrl-C.
  void run(const StoredRows& stored, const Workers& workers) const;

 private:
  void start();
  void resume();

  SweepFolder folder_;
  Settings settings_;
  std::vector<Cell> cells_;
};

}  // namespace amk
