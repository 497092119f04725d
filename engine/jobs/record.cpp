#include <amk/engine/jobs/record.hpp>

#include <algorithm>

namespace amk {

std::string_view to_string(Label label) {
  constexpr std::array names{"sat",    "unsat",     "ok",    "timeout",
                             "memout", "too-large", "crash", "wrong"};
  return names.at(static_cast<std::size_t>(label));
}

void Record::set(std::string_view name, double value) {
  std::size_t index = 0;
  while (index < counter_count_ && counters_[index].name.view() != name) ++index;
  counters_.at(index).name.assign(name);
  counters_[index].value = value;
  if (index == counter_count_) ++counter_count_;
}

std::optional<double> Record::get(std::string_view name) const {
  for (const Counter& counter : counters()) {
    if (counter.name.view() == name) return counter.value;
  }
  return std::nullopt;
}

void Record::extend_trace(const Bounds& bounds) {
  if (trace_size_ == trace_.size()) {
    // Drops the point whose neighbours are closest on a logarithmic clock.
    const auto span_round = [&](std::size_t index) {
      return trace_[index + 1].seconds / trace_[index - 1].seconds;
    };
    std::size_t dullest = 1;
    for (std::size_t index = 2; index + 1 < trace_size_; ++index) {
      if (span_round(index) < span_round(dullest)) dullest = index;
    }
    std::shift_left(trace_.begin() + dullest, trace_.end(), 1);
    --trace_size_;
  }
  trace_[trace_size_] = bounds;
  ++trace_size_;
}

}  // namespace amk
