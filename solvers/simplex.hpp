#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

class ClpSimplex;

namespace amk {

/// A linear program that is solved again and again, by the dual simplex method from the last basis.
/// All of it is in floating point, so what it returns only suggests. Numbers should be near 1.
class Simplex {
 public:
  enum class Status { optimal, infeasible, unfinished, failed };
  /// The weighted columns add up to `at_least` or more, or to just that.
  struct Row {
    std::vector<int> columns;
    std::vector<double> weights;
    double at_least;
    bool is_equality;
  };
  using Basis = std::vector<unsigned char>;

  /// Minimises these costs, with each column from 0 to 1.
  explicit Simplex(std::span<const double> costs);
  Simplex(const Simplex&) = delete;
  ~Simplex();

  void add(std::span<const Row> rows);
  /// Later rows move up.
  void remove(std::span<const int> rows);
  void bound(std::size_t column, double lowest, double highest);
  /// Stops with `unfinished` after reading about `effort` numbers, or after so many `steps`.
  Status solve(std::uint64_t effort, int steps);
  /// The barrier method takes few steps where the simplex method crawls, as on a grid. If it
  /// reaches the optimum within the effort, it replaces the duals, and nothing else.
  bool try_barrier(std::uint64_t effort);
  /// How many numbers it has read since the last call.
  std::uint64_t take_effort();

  double cost() const;
  std::span<const double> values() const;
  /// For each row. They are 0 or more, but for an equality's.
  std::span<const double> duals() const;
  /// After `infeasible`: multipliers like the duals, with which the rows contradict each other.
  std::vector<double> ray() const;
  /// Whether the row's slack is in the basis, so that the solution does not rest on it.
  bool is_loose(std::size_t row) const;
  /// After `optimal`: for each place in the basis its column, or a higher number for a slack.
  std::vector<int> basic_columns();
  /// The multipliers of the rows whose sum has that place's column and no other of the basis.
  std::vector<double> tableau_row(std::size_t place);

  Basis basis() const;
  /// The rows must be the same as they were.
  void restore(const Basis& basis);

 private:
  std::unique_ptr<ClpSimplex> clp_;
  bool is_factorized_ = false;
  double effort_ = 0;
  double effort_limit_ = 0;
};

}  // namespace amk
