#pragma once

#include <amk/problems/weighted_constraint.hpp>

#include <cstddef>
#include <vector>

namespace amk::weighted {

/// The most values that one partial sum may take.
inline constexpr std::size_t max_distinct_sums = 2'000'000;

/// The values that partial sums can take, each set ascending from 0, all in one array.
class SumSets {
 public:
  struct Set {
    std::size_t begin = 0;
    std::size_t size = 0;
  };

  void clear() { values_.clear(); }
  /// Valid until the next set is made.
  std::span<Weight> operator[](Set set) { return std::span(values_).subspan(set.begin, set.size); }
  Set copy(std::span<const Weight> values);

  /// 0, and each a + b that is above `harmless` and within `bound`. A harmless sum stays within the
  /// bound whatever the other terms add, so it is as good as 0. None past `max_distinct_sums`.
  std::optional<Set> add(std::span<const Weight> a, std::span<const Weight> b, Weight harmless,
                         Weight bound);

 private:
  bool push_sums(std::span<const Weight> few, std::span<const Weight> many, Weight harmless,
                 Weight bound);

  std::vector<Weight> values_;
  std::vector<Weight> stack_;
  std::vector<Weight> merged_;
};

}  // namespace amk::weighted
