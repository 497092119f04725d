#pragma once

#include <amk/problems/model.hpp>

#include <functional>
#include <memory>

namespace amk {

/// What the workers on one question have found, in the stated model's terms. It lies in memory that
/// they share with their parent. The parent alone writes, so a worker may die at any moment.
class Exchange {
 public:
  /// Make it before the workers.
  explicit Exchange(const Model& model);

  struct Standing {
    /// Of the best solution.
    std::optional<Weight> cost;
    Weight bound;
    /// Each is true in every solution that is better than `cost`. The list only grows.
    std::span<const Lit> units;
  };

  // For a worker.
  Standing standing() const;
  /// The best so far. None if there is none, or just while the parent replaces it.
  std::optional<Assignment> solution() const;
  /// Takes units to the parent, after any solution that they rest on.
  std::function<void(std::span<const Lit>)> tell_units;

  // For the parent.
  void put_solution(const Assignment& values, Weight cost);
  void put_bound(Weight bound);
  void put_unit(Lit unit);

 private:
  struct Header;

  int variables_;
  std::shared_ptr<Header> header_;
  std::shared_ptr<void> arrays_;
  std::span<Value> integers_;
  std::span<Lit> units_;
  std::span<bool> booleans_;
  /// In the parent: for each literal, whether it is among the units.
  std::vector<bool> is_unit_;
};

}  // namespace amk
