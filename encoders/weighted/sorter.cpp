// Sorter: Een and Sorensson, "Translating pseudo-Boolean constraints into SAT" (2006). Detects
// conflicts, but is not arc-consistent. O(d log^2 d) clauses, where the weights' digits add up to
// d. It is the watchdog's long addition, in a mixed radix that is searched for small digits. The
// tare takes the place of the paper's remainders and of its comparison of digits.

#include <amk/encoders/weighted/parts/columns.hpp>

namespace amk::weighted {
namespace {

constexpr std::array<Weight, 7> radices{2, 3, 5, 7, 11, 13, 17};

class Sorter final : public Columns {
  /// Each radix is the one that leaves the fewest digits if all places above it are binary. So the
  /// base never has more digits than the binary one.
  void choose_places(const NormalForm& sum, std::vector<Place>& places) override {
    left_.clear();
    for (const WeightedLit& term : sum.terms()) left_.push_back(term.weight);
    Weight unit = 1;
    for (Weight heaviest = std::ranges::max(left_); heaviest > 1;) {
      const Weight radix = best_radix(sum, heaviest);
      places.push_back({unit, radix});
      unit *= radix;
      heaviest /= radix;
      for (Weight& weight : left_) weight /= radix;
    }
    places.push_back({unit, 0});
  }

  Weight best_radix(const NormalForm& sum, Weight heaviest) const {
    std::pair best(digits_with(sum, 2), Weight{2});
    for (const Weight radix : std::span(radices).subspan(1)) {
      if (radix <= heaviest) best = std::min(best, {digits_with(sum, radix), radix});
    }
    return best.second;
  }

  /// A group has only its highest digit in each place.
  Weight digits_with(const NormalForm& sum, Weight radix) const {
    Weight digits = 0;
    std::span<const Weight> rest = left_;
    for (std::size_t index = 0; index < sum.groups(); ++index) {
      const std::size_t size = sum.group(index).terms.size();
      Weight lowest_place = 0;
      std::uint64_t bits_above = 0;
      for (const Weight weight : rest.first(size)) {
        lowest_place = std::max(lowest_place, weight % radix);
        bits_above |= static_cast<std::uint64_t>(weight / radix);
      }
      digits += lowest_place + std::popcount(bits_above);
      rest = rest.subspan(size);
    }
    return digits;
  }

  /// Each term's weight, in the unit of the next place.
  std::vector<Weight> left_;
};

}  // namespace

extern constexpr WeightedEncoding sorter{"Sorter", false, "Een and Sorensson 2006",
                                         make_scheme<Sorter>};

}  // namespace amk::weighted
