#pragma once

#include <amk/search/normal_rows.hpp>

namespace amk {

/// Numbers below a limit, with all that a local search needs in constant time.
class IndexSet {
 public:
  void resize(std::size_t limit) { places_.resize(limit, absent); }
  std::span<const std::uint32_t> members() const { return members_; }
  bool empty() const { return members_.empty(); }

  void set(std::uint32_t index, bool is_member) {
    std::uint32_t& place = places_[index];
    if (is_member == (place != absent)) return;
    if (is_member) {
      place = static_cast<std::uint32_t>(members_.size());
      return members_.push_back(index);
    }
    places_[members_[place] = members_.back()] = place;
    members_.pop_back();
    place = absent;
  }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> places_;
};

/// Values for all of a flat model's variables, the rows that they break, and what flipping each
/// variable would gain. A broken row counts its shortfall, in mean weights, times its *urgency*.
/// Each term of the objective is a soft row.
class FlipScores {
 public:
  /// Starts with the values that cost nothing, and with no urgency.
  FlipScores(const Model& model, const Objective& objective);

  /// False if a row was left out for its large numbers.
  bool has_all_rows() const { return has_all_rows_; }
  bool is_true(Lit literal) const {
    return variables_[slot_of(literal)].value != literal.negative();
  }
  /// Every soft constraint is let off. Its penalty is found from the constraint itself.
  const Assignment& values() const { return values_; }
  Wide penalty() const { return penalty_; }

  std::uint32_t rows() const { return static_cast<std::uint32_t>(rows_.size()); }
  std::span<const Lit> literals_of(std::uint32_t row) const {
    return std::span(literals_).subspan(rows_[row].begin, rows_[row].size);
  }
  /// 0 for a hard row.
  Weight cost_of(std::uint32_t row) const { return costs_[row]; }
  double urgency_of(std::uint32_t row) const { return rows_[row].urgency * mean_weights_[row]; }
  const IndexSet& broken_hard() const { return broken_hard_; }
  const IndexSet& broken_soft() const { return broken_soft_; }

  double gain_of(std::size_t variable) const { return variables_[variable].gain; }
  /// The number of the flip that last changed it.
  std::uint64_t age_of(std::size_t variable) const { return variables_[variable].flipped_at; }
  std::uint64_t flips() const { return flips_; }
  /// The variables whose gain is positive.
  const IndexSet& gaining() const { return gaining_; }

  void flip(Var variable);
  void add_urgency(std::uint32_t row, double more);
  /// Also clears the errors of rounding that have gathered in the gains.
  void clear_urgencies();

  /// How many numbers it has read. The search adds its own.
  std::uint64_t visits = 0;

 private:
  struct Row {
    /// The sum less the degree: negative while the row is broken.
    Weight slack;
    /// For a unit of shortfall.
    double urgency;
    std::uint32_t begin;
    std::uint32_t size;
    /// Of a clause: the exclusive or of the true literals' variables, which tells the last one.
    std::uint32_t true_variables;
    bool is_clause;
  };
  struct Occurrence {
    std::uint32_t row;
    std::uint32_t term;
  };
  struct Variable {
    double gain = 0;
    std::uint64_t flipped_at = 0;
    bool value = false;
  };

  void add_row(const NormalRow& row, Weight cost);
  void add_gain(std::size_t variable, double more);
  void update_clause(std::uint32_t index, std::uint32_t flipped, bool has_risen);
  void update_sum(std::uint32_t index, std::uint32_t flipped, Weight change);
  void note_broken(std::uint32_t row, bool is_broken);

  bool has_all_rows_ = true;
  std::vector<Row> rows_;
  std::vector<Weight> costs_;
  std::vector<double> mean_weights_;
  std::vector<Lit> literals_;
  std::vector<Weight> weights_;
  std::vector<Variable> variables_;
  /// The same values, packed, which are quick to copy.
  Assignment values_;
  /// By literal, in one list.
  std::vector<Occurrence> occurrences_;
  std::vector<std::uint32_t> first_occurrences_;

  IndexSet broken_hard_;
  IndexSet broken_soft_;
  IndexSet gaining_;
  Wide penalty_ = 0;
  std::uint64_t flips_ = 0;
};

}  // namespace amk
