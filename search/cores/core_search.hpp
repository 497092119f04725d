#pragma once

#include <amk/search/cores/rewritten_sum.hpp>

namespace amk {

/// Raises the lower bound: assumes that the soft literals are false, and rewrites the sum by each
/// core that the solver gives, until it finds a solution that costs just the floor.
///
/// Heavy literals are assumed first, so that early cores count for much. Cores are shrunk, and are
/// relaxed only once no disjoint one is left (Berg and Jarvisalo 2017). A new counter is tried
/// alone at once, which can show that two or more of its literals are true (Ignatiev et al. 2019).
class CoreSearch {
 public:
  /// `patience` is the work that one attempt to shrink or exhaust a core may take.
  CoreSearch(Search& search, RewrittenSum& sum, Work patience);

  /// Goes on until the search is over or its work reaches `until`.
  void run(Work until);
  /// Makes the sum exact, which it need not be between runs.
  void settle();

 private:
  std::vector<std::size_t> heavy_softs() const;
  bool lower_threshold();
  bool extract_cores(std::span<const std::size_t> softs, Work until);
  std::vector<std::size_t> shrunk(std::vector<Lit> core);
  void relax_pending();
  bool is_refuted(std::span<const Lit> assumptions);

  Search& search_;
  RewrittenSum& sum_;
  Work patience_;
  /// Lighter literals are not assumed yet.
  Weight threshold_ = WeightedConstraint::unbounded;
  /// How many literals are assumed at once.
  std::size_t window_;
  std::vector<RewrittenSum::Core> pending_;
  /// What shrinking and exhausting cores may still take. Finding cores earns more.
  std::int64_t polishing_work_;
};

}  // namespace amk
