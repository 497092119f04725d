#include <amk/search/consequences.hpp>

#include <algorithm>

namespace amk {

Consequences consequences_of(const Relaxation& relaxation, Weight bound, const Tuning& tuning) {
  // Fine enough for any price, and small enough for 128 bits with weights up to 2^62.
  constexpr Weight scale = Weight{1} << 40;
  const std::optional<RowCombination> sum = RowCombination::of(relaxation, scale);
  if (!sum) return {};
  bound -= bound % relaxation.common_factor;
  const Wide gap = sum->multiples()[0] * bound - sum->floor();
  Consequences found;
  found.gap_share = static_cast<double>(gap) / static_cast<double>(Wide{scale} * bound + 1);
  if (found.gap_share >= tuning.relaxation.widest_useful_gap) return {};
  for (std::size_t row = 1; row < sum->multiples().size(); ++row) {
    if (sum->multiples()[row] != 0) found.rows.push_back(relaxation.origins[row - 1]);
  }
  if (gap < 0) {
    found.bound = -1;
    return found;
  }
  const Wide part = gap / tuning.relaxation.resolution + 1;
  found.bound = static_cast<Weight>(gap / part);
  sum->for_each_cost([&](Wide cost, Lit costly) {
    if (cost > gap) {
      found.fixed.push_back(~costly);
    } else if (cost >= part) {
      found.terms.push_back({static_cast<Weight>(cost / part), costly});
    }
  });
  std::ranges::sort(found.fixed);
  return found;
}

}  // namespace amk
