#pragma once

#include <amk/problems/random.hpp>
#include <amk/search/local/flip_scores.hpp>
#include <amk/search/tuning.hpp>

namespace amk {

/// Local search on the model itself, with no formula: flips one variable at a time, and where no
/// flip gains, makes the broken rows more urgent (after NuWLS and NuPBO, Chu et al. 2023). It
/// proves nothing, but often has a good solution before a solver has loaded its formula.
class LocalSearch {
 public:
  /// The objective and the tuning must outlive the search.
  LocalSearch(const Model& model, const Objective& objective, std::uint64_t seed,
              const Tuning& tuning);

  /// Returns the best solution that it meets with a penalty below `upper`, if any. It stops early
  /// at `lower`. After a run without gain it starts anew, from `best` if there is one.
  std::optional<Assignment> run(Work work, Weight lower, Weight upper,
                                const std::optional<Assignment>& best = std::nullopt);

 private:
  void restart(const std::optional<Assignment>& values);
  double share_of(std::uint32_t soft_row) const {
    return static_cast<double>(scores_.cost_of(soft_row)) / mean_cost_;
  }
  std::uint32_t any_of(const IndexSet& set) {
    return set.members()[random_.below(set.members().size())];
  }
  bool is_better(std::size_t variable, std::size_t best) const;
  void raise_urgencies(Weight upper);
  void mend(std::uint32_t row);
  void descend();
  void take_focused_step();

  const Objective& objective_;
  const Tuning& tuning_;
  Random random_;
  FlipScores scores_;
  std::vector<std::uint32_t> soft_rows_;
  std::vector<std::uint32_t> sampled_;
  double mean_cost_ = 1;
  /// The two kinds of step take turns. Focused ones find solutions where rows are tight, and
  /// descent finds cheap ones where they are not.
  bool is_focused_ = false;
  /// Raises since the last pass over all soft rows, and the visits at that pass.
  double raises_due_ = 0;
  std::uint64_t raised_at_ = 0;
  bool has_gained_ = false;
};

}  // namespace amk
