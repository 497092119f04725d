#include <amk/problems/integer/domain.hpp>

#include <algorithm>

namespace amk {

Domain::Domain(Wide low, Wide high) {
  const auto narrow = [](Wide end) {
    return static_cast<Value>(std::clamp<Wide>(end, -no_bound, no_bound));
  };
  if (low <= high) intervals_.push_back({narrow(low), narrow(high)});
}

Domain Domain::of_intervals(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::low);
  Domain domain;
  for (const Interval next : intervals) {
    if (next.low > next.high) continue;
    if (domain.empty() || next.low - 1 > domain.max()) {
      domain.intervals_.push_back(next);
    } else {
      domain.intervals_.back().high = std::max(domain.max(), next.high);
    }
  }
  return domain;
}

Domain Domain::of_values(std::span<const Value> values) {
  std::vector<Interval> intervals;
  for (const Value value : values) intervals.push_back(Domain(value, value).intervals_.front());
  return of_intervals(std::move(intervals));
}

Value Domain::size() const {
  Value count = 0;
  for (const auto [low, high] : intervals_) count += high - low + 1;
  return count;
}

bool Domain::contains(Wide value) const {
  return !empty() && min() <= value && value <= max() &&
         next_from(static_cast<Value>(value)) == value;
}

Value Domain::next_from(Value value) const {
  return std::max(value, std::ranges::lower_bound(intervals_, value, {}, &Interval::high)->low);
}

std::vector<Value> Domain::values() const {
  std::vector<Value> all;
  for (const auto [low, high] : intervals_) {
    for (Value value = low; value <= high; ++value) all.push_back(value);
  }
  return all;
}

Domain Domain::complement() const {
  std::vector<Interval> gaps;
  Value from = -no_bound;
  for (const auto [low, high] : intervals_) {
    gaps.push_back({from, low - 1});
    from = high + 1;
  }
  gaps.push_back({from, no_bound});
  return of_intervals(std::move(gaps));
}

Domain operator&(const Domain& a, const Domain& b) {
  Domain both;
  auto x = a.intervals_.begin();
  auto y = b.intervals_.begin();
  while (x != a.intervals_.end() && y != b.intervals_.end()) {
    const Domain::Interval common{std::max(x->low, y->low), std::min(x->high, y->high)};
    if (common.low <= common.high) both.intervals_.push_back(common);
    ++(x->high < y->high ? x : y);
  }
  return both;
}

}  // namespace amk
