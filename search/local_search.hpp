#pragma once

#include <amk/problems/model.hpp>
#include <amk/problems/random.hpp>
#include <amk/search/tuning.hpp>

namespace amk {

/// Local search on the model itself, with no formula: flips one variable at a time, and makes a
/// constraint weigh more for as long as it stays broken (after NuWLS and NuPBO, Chu et al. 2023).
/// It proves nothing, but often has a good solution before a solver has loaded its formula.
class LocalSearch {
 public:
  /// The model must have an objective. It and the tuning must outlive the search.
  LocalSearch(const Model& model, std::uint64_t seed, const Tuning& tuning);

  /// Returns the best solution that it meets with a penalty below `upper`, if any. It stops early
  /// at `lower`.
  std::optional<Assignment> run(Work work, Weight lower, Weight upper);

 private:
  /// The weights of the true terms are to reach some degree. A soft row may fall short at a cost.
  struct Row {
    std::size_t begin;
    std::size_t end;
    /// The degree less the sum: positive while the row is broken.
    Weight shortfall;
    /// 0 for a hard row.
    Weight cost;
    /// What a unit of shortfall counts now, and what each raise adds to that.
    double urgency;
    double raise;
    std::size_t place_in_broken = 0;
  };
  struct Occurrence {
    std::size_t row;
    /// Negative if the variable stands negated.
    Weight weight;
  };

  void add_row(std::vector<WeightedLit> terms, Weight degree, Weight cost);
  void add_bounds(const WeightedConstraint& constraint);
  std::vector<std::size_t>& broken_like(const Row& row) {
    return row.cost > 0 ? broken_soft_ : broken_hard_;
  }
  void set_shortfall(std::size_t index, Weight shortfall);
  double gain_of_flipping(Var variable);
  void flip(Var variable);
  void sample_broken_rows();
  void step();
  Assignment with_helpers(Assignment values) const;

  const Model& model_;
  const Tuning& tuning_;
  Random random_;
  std::vector<WeightedLit> terms_;
  std::vector<Row> rows_;
  /// By variable.
  std::vector<std::vector<Occurrence>> occurrences_;
  std::vector<Weight> helper_weights_;
  std::vector<std::uint64_t> last_flips_;
  Assignment values_;

  std::vector<std::size_t> broken_hard_;
  std::vector<std::size_t> broken_soft_;
  std::vector<std::size_t> sampled_;
  __int128 penalty_ = 0;
  double mean_weight_ = 1;
  std::uint64_t steps_ = 0;
  std::uint64_t visits_ = 0;
};

}  // namespace amk
