#pragma once

#include <amk/encoders/weighted/parts/premise.hpp>

#include <cstddef>
#include <vector>

namespace amk {

std::vector<Lit> literals_of(std::span<const WeightedLit> terms);

/// A constraint with positive weights that have no common factor, and with each variable once.
/// Its bounds are within 0 and `total`, unless it is impossible.
struct PositiveSum {
  std::vector<WeightedLit> terms;
  Weight total = 0;
  Weight at_least = 0;
  Weight at_most = 0;
  /// What the constraint was divided by.
  Weight factor = 1;

  /// Keeps the terms' order and ignores the guard. Throws LimitError past `max_weight_sum`.
  void assign(const WeightedConstraint& constraint);
  /// Says the same of the negations.
  void negate();
  bool impossible() const { return at_least > at_most; }
};

/// A constraint is two upper bounds: on the weight of its true literals, and of its false ones.
enum class Side { true_literals, false_literals };

/// What the encodings are given: a sum of positive weights is at most `bound`, and the literals in
/// `too_heavy` are false. The terms come in groups, each with at most one true literal.
class NormalForm {
 public:
  struct Group {
    /// Lightest first.
    std::span<const WeightedLit> terms;
    /// Whether one of them is true, unless a literal in `too_heavy` is. Such a group keeps its
    /// terms of weight 0.
    bool exhaustive;

    Weight heaviest() const { return terms.back().weight; }
  };

  /// One side of a possible sum, simplified, with each term as a group of its own. A `premise`
  /// for that side is kept up with the form.
  void assign(const PositiveSum& sum, Side side, std::optional<Premise> premise = std::nullopt);
  std::optional<Premise>& premise() { return premise_; }

  /// To build another: clear(), add_group() for each group, and simplify().
  void clear(Weight bound);
  void add_group(std::span<const WeightedLit> terms, bool exhaustive);
  void add_constant(Weight constant) { bound_ -= constant; }
  /// Takes an exhaustive group's least weight off it and off the bound, sets aside what is too
  /// heavy, caps the weights at what could matter, and divides by their common factor. No group
  /// is left if the bound always holds, or if it is negative and never does.
  void simplify();

  /// For a simplified form of single terms: takes out those that satisfy the bound just by being
  /// false, and returns them. What is left, with a new `too_heavy`, must hold if all are true.
  std::vector<Lit> take_conditions();

  Weight bound() const { return bound_; }
  /// The most that the groups can add up to.
  Weight total() const;
  std::span<const Lit> too_heavy() const { return too_heavy_; }
  std::span<const WeightedLit> terms() const { return terms_; }
  std::size_t groups() const { return groups_.size(); }
  Group group(std::size_t index) const {
    const Extent& extent = groups_[index];
    return {std::span(terms_).subspan(extent.begin, extent.size), extent.exhaustive};
  }

  /// The k for which this says "at most k of the terms", if there is one. Groups are ignored.
  std::optional<std::int64_t> as_cardinality() const;

 private:
  struct Extent {
    std::size_t begin;
    std::size_t size;
    bool exhaustive;
  };

  std::span<WeightedLit> terms_of(const Extent& group) {
    return std::span(terms_).subspan(group.begin, group.size);
  }
  void lower(const Extent& group, Weight amount);
  void drop_idle_terms();
  void saturate(Weight excess);
  bool divide();

  std::vector<WeightedLit> terms_;
  std::vector<Extent> groups_;
  Weight bound_ = 0;
  std::vector<Lit> too_heavy_;
  std::optional<Premise> premise_;
};

}  // namespace amk
