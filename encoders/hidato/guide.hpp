#pragma once

#include <amk/encoders/hidato/beliefs.hpp>

namespace amk::hidato {

/// Suggests small parts of the domains that are likely to hold a solution. It is a heuristic: that
/// a part has no solution proves nothing.
///
/// Belief propagation gives a guess that is right but for a few faults. A suggestion keeps the
/// guess away from those, and leaves the cells round them to the solver.
class Guide {
 public:
  /// `domains` must have a candidate for every value, and outlive the guide.
  Guide(const Domains& domains, bool may_prune, std::uint64_t seed);

  /// Makes the first guess, or guesses afresh round the faults of the last, beyond the radius
  /// within which the solver has ruled a repair out.
  void guess(std::size_t ruled_out = 0);
  bool is_faultless() const { return faults_.empty(); }

  /// The domains, with the guess imposed on each cell that is over `radius` links from a fault.
  /// None if pruning finds no solution there.
  std::optional<Domains> suggest(std::size_t radius) const;

 private:
  const Domains& domains_;
  bool may_prune_;
  std::uint64_t seed_;
  std::size_t guesses_ = 0;
  std::size_t fewest_faults_ = 0;
  /// The guess that had so few.
  std::size_t last_gain_ = 0;
  Guess guess_;
  std::vector<Cell> faults_;
};

}  // namespace amk::hidato
