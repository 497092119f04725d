#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

namespace amk {

/// A list of numbers, kept as runs of equal steps: a million lines in a row take 12 bytes.
class Runs {
 public:
  using Value = std::uint32_t;

  std::size_t size() const { return size_; }

  void push_back(Value value) {
    if (!runs_.empty() && size_ == runs_.back().start + 1) {
      runs_.back().step = value - runs_.back().first;
    } else if (runs_.empty() || value != runs_.back().at(size_)) {
      runs_.push_back({size_, value, 0});
    }
    ++size_;
  }

  Value operator[](std::size_t index) const {
    return std::prev(std::ranges::upper_bound(runs_, index, {}, &Run::start))->at(index);
  }

  /// The index of a value, in a list that ascends.
  std::optional<std::size_t> find(Value value) const {
    const auto next = std::ranges::upper_bound(runs_, value, {}, &Run::first);
    if (next == runs_.begin()) return std::nullopt;
    const Run& run = *std::prev(next);
    const std::size_t index = std::size_t{run.start} + (value - run.first) / std::max(run.step, 1U);
    if (index >= (next == runs_.end() ? size_ : next->start)) return std::nullopt;
    return run.at(index) == value ? std::optional(index) : std::nullopt;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (auto run = runs_.begin(); run != runs_.end(); ++run) {
      const Value end = run + 1 == runs_.end() ? size_ : run[1].start;
      for (Value index = run->start; index < end; ++index) visit(run->at(index));
    }
  }

  auto fields() { return std::tie(runs_, size_); }

 private:
  /// Its arithmetic wraps, so a step may also lead down.
  struct Run {
    Value start;
    Value first;
    Value step;

    Value at(std::size_t index) const { return first + (static_cast<Value>(index) - start) * step; }
  };

  std::vector<Run> runs_;
  Value size_ = 0;
};

}  // namespace amk
