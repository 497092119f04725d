#pragma once

#include <amk/engine/search/rewritten_sum.hpp>

namespace amk {

/// Raises the lower bound: assumes that the soft literals are false, and rewrites the sum by each
/// core that the solver gives, until it finds a solution that costs just the floor.
///
/// Heavy literals are assumed first, so that early cores count for much. Cores are shrunk, and are
/// relaxed only once no disjoint one is left (Berg and Jarvisalo 2017). A new counter is tried
/// alone at once, which can show that two or more of its literals are true (Ignatiev et al. 2019).
class CoreSearch {
 public:
  CoreSearch(Search& search, RewrittenSum& sum);

  /// Goes on until the search is over or its work reaches `until`. The sum is then exact.
  void run(Work until);
  std::size_t cores() const { return cores_; }

 private:
  std::vector<std::size_t> heavy_softs() const;
  bool has_lighter_softs() const;
  bool lower_threshold();
  bool extract_cores(std::span<const std::size_t> softs, Work until);
  std::vector<std::size_t> shrunk(std::vector<Lit> core, Work until);
  void relax_pending(Work until);
  bool is_refuted(std::span<const Lit> assumptions, Work until);

  Search& search_;
  RewrittenSum& sum_;
  /// Lighter literals are not assumed yet.
  Weight threshold_ = WeightedConstraint::unbounded;
  /// After this much work on one call, lighter literals are assumed too. More assumptions leave the
  /// solver less to search.
  Work patience_;
  bool is_stuck_ = false;
  /// How many literals are assumed at once. A call costs in proportion, and most cores are local.
  std::size_t window_;
  std::vector<RewrittenSum::Core> pending_;
  std::size_t cores_ = 0;
  /// What shrinking and exhausting cores may still take. Finding cores earns more.
  std::int64_t polishing_work_;
};

}  // namespace amk
