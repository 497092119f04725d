#pragma once

#include <amk/search/search.hpp>

#include <map>

namespace amk {

/// The N best solutions from one search, by any strategy. Each solution that the search meets is
/// put aside and ruled out, and the one to beat is the Nth best. A solution is told as soon as the
/// lower bound reaches it.
class Ranking {
 public:
  /// Solutions differ in the `shown` variables. If these are `partial`, they leave the cost open.
  Ranking(std::vector<Lit> shown, bool partial, std::int64_t most,
          std::function<void(const Assignment&)> tell)
      : shown_(std::move(shown)),
        is_partial_(partial),
        untold_(static_cast<std::size_t>(most)),
        tell_(std::move(tell)) {}

  /// For Search::Hooks::collect. `terms` are the objective's.
  Weight collect(Search& search, std::span<const WeightedLit> terms, const Assignment& solution,
                 Weight penalty);
  /// Tells the solutions that none can come before.
  void tell_proved(Search& search);
  bool has_told_all() const { return untold_ == 0; }

 private:
  using Bits = std::vector<bool>;

  std::vector<Lit> other_than(const Assignment& solution) const;

  std::vector<Lit> shown_;
  bool is_partial_;
  std::size_t untold_;
  std::function<void(const Assignment&)> tell_;
  /// Of the solutions that are told or waiting.
  std::map<Bits, Weight> penalties_;
  std::map<std::pair<Weight, Bits>, Assignment> waiting_;
};

}  // namespace amk
