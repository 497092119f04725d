#pragma once

#include <amk/bench/cases/settings.hpp>
#include <amk/problems/hidato/grid.hpp>

namespace amk::hidato {

/// Which contenders a puzzle is worth the time for. Each tier takes in those after it.
enum class Tier {
  /// Also the textbook forms, and the switches.
  small,
  /// Every pruned encoding.
  medium,
  /// The SAT encodings on the first solver, and guided SMT.
  large,
  /// The guided encodings.
  huge,
};

struct NamedPuzzle {
  std::string set;
  std::string name;
  Tier tier;
  std::optional<Answer> expected;
  /// Generating waits until a case runs.
  std::function<Grid()> make;
  /// Empty for a generated one.
  std::string file = {};
};

/// The same puzzles whatever the settings's seed, so that a name always means one puzzle.
std::vector<NamedPuzzle> suite_puzzles(Suite suite);

/// Files, and the files below folders. Throws InputError for a malformed one.
std::vector<NamedPuzzle> read_puzzle_sets(const std::vector<std::string>& paths);

}  // namespace amk::hidato
