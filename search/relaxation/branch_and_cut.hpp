#pragma once

#include <amk/search/relaxation/relaxation.hpp>
#include <amk/search/search.hpp>

#include <queue>

namespace amk {

/// Branch and cut on the linear relaxation: splits the solutions by one variable after another,
/// and drops each part whose bound is no better than the best solution. It proves what clause
/// learning cannot, wherever the argument is a sum of rows.
///
/// A part is dropped, and a variable fixed, only by propagation or by a DualBound, so an error of
/// floating point costs time and never an answer.
class BranchAndCut {
 public:
  enum class Goal { optimum, first_relaxation };

  /// Borrows the objective and the context.
  BranchAndCut(const NormalRows& rows, int variables, std::span<const WeightedLit> objective,
               const Context& context);
  BranchAndCut(const BranchAndCut&) = delete;

  /// Moves both bounds of a search, whose upper bound must be no higher than in any earlier call.
  /// One that collects is offered each solution below that. Returns the work that it took.
  Work run(Search& search, Work work, Goal goal = Goal::optimum);

  /// No better solution has a lower penalty. A proof says so only once the tree is closed.
  Weight lower() const { return lower_; }
  /// Literals that are true in each better solution, and were not returned before.
  std::vector<Lit> take_fixed();
  /// The share of the tree that is closed, with each branch counting as half of its parent.
  double progress() const { return progress_; }
  /// The relaxation's solution at the root, by variable. Empty until there is one.
  std::span<const double> root_values() const { return root_values_; }

 private:
  using Status = Relaxation::Status;
  struct Node {
    std::size_t parent = 0;
    std::size_t depth = 0;
    /// The decision, unless this is the root, and then what bounds have implied.
    std::vector<Lit> literals = {};
    Weight lower = 0;
    int open_children = 0;
    /// Of the parent's relaxation: its penalty, and how far the decision is from its solution.
    double penalty_before = 0;
    double distance = 0;
    /// What the proof needs only until the node is closed.
    std::vector<Proof::Id> steps = {};
  };
  struct Level {
    std::size_t node;
    std::size_t trail_before;
  };
  /// The mean rise of the penalty for each unit by which a decision moved a literal's value.
  struct Pseudocost {
    double sum = 0;
    double count = 0;
  };
  struct Open {
    Weight lower;
    double penalty;
    std::size_t node;
    friend auto operator<=>(const Open&, const Open&) = default;
  };

  Weight cutoff() const;
  Weight least_open() const;
  Node& node() { return nodes_[path_.back().node]; }
  std::uint64_t spent();
  bool has_reached_goal() const { return goal_ == Goal::first_relaxation && !root_values_.empty(); }
  void restart(const NormalRows& rows);
  bool revisit_root();
  void choose_node();
  void enter(std::size_t index);
  void leave_to(std::size_t depth);
  void close();

  void visit(std::uint64_t effort);
  bool apply(const DualBound& bound);
  bool imply(Lit literal);
  bool add_cuts();
  void round_solution();
  void learn(Lit decision, double distance, double rise);
  double expected_rise(Lit decision) const;
  std::optional<double> look_ahead(Lit decision, double penalty);
  void branch_on_fraction(std::span<const Var> fractional);
  void branch_on_any();
  void branch(Lit first, double penalty);
  void offer();
  void prove(const DualBound& bound);
  Proof::Id prove_refuted(std::optional<Lit> further_decision);

  /// During run().
  Search* search_ = nullptr;
  Goal goal_ = Goal::optimum;
  const Tuning::Branching& tuning_;
  std::span<const WeightedLit> objective_;
  Weight common_factor_ = 0;
  Proof* proof_;

  Propagator values_;
  std::optional<Relaxation> relaxation_;
  std::size_t fixed_at_restart_ = 0;
  std::size_t fixed_taken_ = 0;
  std::optional<DualBound> root_bound_;
  Weight root_cutoff_ = 0;
  std::vector<double> root_values_;
  /// The relaxation's penalty before each round of cuts.
  std::vector<double> rounds_;

  std::vector<Node> nodes_;
  std::vector<std::size_t> unused_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
  /// Open nodes that go before the others, the last first.
  std::vector<std::size_t> plunge_;
  /// From the root to the node whose values are assigned.
  std::vector<Level> path_;
  bool is_in_node_ = false;
  bool is_done_ = false;
  Weight lower_ = 0;

  /// By literal.
  std::vector<Pseudocost> pseudocosts_;
  Pseudocost all_pseudocosts_;
  std::uint64_t effort_ = 0;
  std::uint64_t rounding_effort_ = 0;
  std::uint64_t looking_effort_ = 0;
  double progress_ = 0;
};

}  // namespace amk
