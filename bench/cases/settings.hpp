#pragma once

#include <amk/engine/jobs/record.hpp>
#include <amk/solvers/solver_spec.hpp>
#include <amk/support/arguments.hpp>

#include <map>

namespace amk {

/// Seeds stay exact as JSON numbers.
inline constexpr std::int64_t max_seed = std::int64_t{1} << 52;

/// A value of k that may depend on n.
struct Bound {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  std::int64_t offset = 0;

  /// Rounds down.
  std::int64_t at(int n) const { return n * numerator / denominator + offset; }
};

enum class Suite { quick, ci, full, integers };

/// What to measure, as the benchmarks' flags say. An empty list leaves the choice to the suite.
struct Settings {
  Suite suite = Suite::quick;
  std::uint64_t seed = 1;
  int replicates = 0;
  bool replicates_given = false;
  /// For one measurement.
  Limits limits{.memory_bytes = std::uint64_t{2} << 30};
  std::string filter;
  bool only_list = false;
  /// Whether users' models are optimised.
  bool optimizing = false;

  std::vector<SolverSpec> solvers;
  std::vector<int> n;
  std::vector<Bound> k;
  /// The values that were listed for a catalogue's own flags, or a policy's, by name.
  std::map<std::string, std::vector<std::string>, std::less<>> choices;
  /// Whether the user's own problems take the place of the suite's.
  bool is_custom = false;

  /// The --amk_ flags as they were given.
  std::vector<std::string> flags;

  /// Declares the flags that the benchmarks and `amk sweep` share.
  void declare(Command& command);
  /// Once they are parsed: takes the suite's defaults for all that was not said.
  void complete();

  std::vector<SolverSpec> solvers_or(const std::vector<SolverSpec>& usual) const {
    return solvers.empty() ? usual : solvers;
  }
  const std::vector<std::string>& chosen(std::string_view flag) const;
  /// Whether values are listed for an option of the optimiser.
  bool narrows_optimizer() const;
  std::uint64_t seed_of(int replicate) const {
    return seed + static_cast<std::uint64_t>(replicate);
  }
};

std::string_view to_string(Suite suite);

}  // namespace amk
