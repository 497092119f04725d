#pragma once

#include <amk/cnf/inequality.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace amk {

using Value = std::int64_t;

/// The largest value of an integer, without its sign.
inline constexpr Value max_value = 1'000'000'000'000'000'000;
/// As an end of a domain, with either sign: there is none. Encoding needs the rows to imply one.
inline constexpr Value no_bound = max_value + 1;

/// A set of whole numbers, kept as intervals.
class Domain {
 public:
  struct Interval {
    Value low;
    Value high;
    friend bool operator==(const Interval&, const Interval&) = default;
  };

  Domain() = default;
  /// Empty if `low > high`. An end past max_value becomes no_bound.
  Domain(Wide low, Wide high);
  /// In any order, and they may overlap.
  static Domain of_intervals(std::vector<Interval> intervals);
  static Domain of_values(std::span<const Value> values);
  static Domain all() { return {-no_bound, no_bound}; }

  bool empty() const { return intervals_.empty(); }
  /// These four need a domain that is not empty.
  Value min() const { return intervals_.front().low; }
  Value max() const { return intervals_.back().high; }
  bool is_fixed() const { return min() == max(); }
  bool is_bounded() const { return -no_bound < min() && max() < no_bound; }

  Value size() const;
  bool contains(Wide value) const;
  /// The least member that is `value` or more. There must be one.
  Value next_from(Value value) const;
  /// Ascending, with a gap between any two.
  std::span<const Interval> intervals() const { return intervals_; }
  std::vector<Value> values() const;

  Domain complement() const;
  friend Domain operator&(const Domain& a, const Domain& b);
  friend bool operator==(const Domain&, const Domain&) = default;

 private:
  std::vector<Interval> intervals_;
};

}  // namespace amk
