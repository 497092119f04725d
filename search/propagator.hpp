#pragma once

#include <amk/search/normal_rows.hpp>

#include <utility>

namespace amk {

/// Values for some variables, and at first for none.
class PartialValues {
 public:
  explicit PartialValues(int variables) : is_true_(2 * (static_cast<std::size_t>(variables) + 1)) {}

  int variables() const { return static_cast<int>(is_true_.size() / 2 - 1); }
  bool is_true(Lit literal) const { return is_true_[code_of(literal)] != 0; }
  bool is_free(Lit literal) const { return !is_true(literal) && !is_true(~literal); }

 protected:
  std::vector<std::uint8_t> is_true_;
};

/// Values, and all that single rows then force: what a proof checker finds by unit propagation.
class Propagator : public PartialValues {
 public:
  /// Keeps no reference to the rows.
  Propagator(const NormalRows& rows, int variables);

  /// Whether the rows conflict before any value is given.
  bool is_refuted() const { return is_refuted_; }
  /// The true literals, oldest first.
  std::span<const Lit> trail() const { return trail_; }
  /// Free variables are false.
  Assignment assignment() const;

  /// Makes the literal true. After a conflict it returns false, and leaves all as it was.
  bool assign(Lit literal);
  /// Back to an earlier length of the trail.
  void undo_to(std::size_t length);
  /// How many numbers it has read since the last call.
  std::uint64_t take_effort() { return std::exchange(effort_, 0); }

 private:
  struct Counter {
    /// The weight that may still become false.
    Weight slack;
    Weight heaviest;
    std::size_t begin;
    std::size_t end;
  };
  struct Occurrence {
    std::size_t counter;
    Weight weight;
  };

  void push(Lit literal);
  void force(const Counter& counter, Weight slack_before);
  bool propagate();

  std::vector<WeightedLit> terms_;
  std::vector<Counter> counters_;
  /// By the literal that becomes true. Clauses of two literals need no counter.
  std::vector<std::vector<Lit>> implied_;
  std::vector<std::vector<Occurrence>> falsified_;
  std::vector<Lit> trail_;
  /// The counters know of so much of the trail.
  std::size_t counted_ = 0;
  bool is_refuted_ = false;
  std::uint64_t effort_ = 0;
};

/// The rows without the variables that have values, each with its weights cut down to its degree
/// and divided by their common factor. Rows that hold, or have no variable left, are left out.
NormalRows reduced_rows(const NormalRows& rows, const Propagator& values, Proof* proof);

}  // namespace amk
