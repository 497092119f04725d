#pragma once

#include <amk/bench/study/shards.hpp>

namespace amk {

/// What the shards hold of one replicate of all of a cell's cases.
struct StoredRound {
  using LinesByCase = std::map<std::string, std::string>;

  /// An origin is a machine and a build.
  std::map<std::string, LinesByCase> by_origin;

  /// Rows count from one origin only, the fullest, or they would not be pairs.
  const LinesByCase& counted() const;
  /// Whether this build on this machine has measured the case.
  bool has_own(const Case& subject) const;
};

/// By cell and replicate.
using StoredRounds = std::map<std::pair<std::string, int>, StoredRound>;

/// The folder of docs/sweeps.md.
struct SweepFolder {
  std::filesystem::path root;

  std::filesystem::path manifest() const { return root / "sweep.json"; }
  std::filesystem::path shards() const { return root / "shards"; }
  std::filesystem::path results() const { return root / "results.json"; }

  Json read_manifest() const;
  /// Lines that are torn or damaged count as not measured.
  StoredRounds read_shards() const;

  void start(const Settings& settings, const std::vector<Cell>& cells) const;
  /// Keeps the cases that the sweep began with. Throws InputError if it had other settings.
  void resume(const Settings& settings, std::vector<Cell>& cells) const;
  /// Throws InputError unless the solvers are those that the sweep began with.
  void require_same_solvers(const Settings& settings, const std::vector<Cell>& cells) const;
  /// Writes results.json from the shards, and returns the exit code.
  int merge() const;
};

}  // namespace amk
