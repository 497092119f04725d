#include <amk/encoders/weighted/parts/sum_sets.hpp>

#include <algorithm>

namespace amk::weighted {

SumSets::Set SumSets::copy(std::span<const Weight> values) {
  values_.insert(values_.end(), values.begin(), values.end());
  return {values_.size() - values.size(), values.size()};
}

std::optional<SumSets::Set> SumSets::add(std::span<const Weight> a, std::span<const Weight> b,
                                         Weight harmless, Weight bound) {
  if (a.size() > b.size()) std::swap(a, b);
  stack_.assign(1, 0);
  if (!push_sums(a, b, std::max<Weight>(harmless, 0), bound)) return std::nullopt;
  return copy(stack_);
}

/// A merge sort of the shifted copies of `many`. It drops repeats at each merge, so memory follows
/// the distinct sums and not the pairs.
bool SumSets::push_sums(std::span<const Weight> few, std::span<const Weight> many, Weight harmless,
                        Weight bound) {
  const std::size_t begin = stack_.size();
  if (few.size() == 1) {
    const Weight shift = few.front();
    stack_.insert(stack_.end(), std::ranges::upper_bound(many, harmless - shift),
                  std::ranges::upper_bound(many, bound - shift));
    for (Weight& value : std::span(stack_).subspan(begin)) value += shift;
    return true;
  }
  if (!push_sums(few.first(few.size() / 2), many, harmless, bound)) return false;
  const std::size_t middle = stack_.size();
  if (!push_sums(few.subspan(few.size() / 2), many, harmless, bound)) return false;

  merged_.resize(std::max(merged_.size(), stack_.size() - begin));
  const std::span<const Weight> all(stack_);
  const auto end = std::ranges::set_union(all.subspan(begin, middle - begin), all.subspan(middle),
                                          merged_.begin())
                       .out;
  stack_.resize(begin);
  stack_.insert(stack_.end(), merged_.begin(), end);
  return stack_.size() - begin <= max_distinct_sums;
}

}  // namespace amk::weighted
