// Watchdog: the global polynomial watchdog of Bailleux, Boufkhad and Roussel, "New encodings of
// pseudo-Boolean constraints into CNF" (2009). Detects conflicts, but is not arc-consistent.
// With Compact's counters for the paper's totalizers, it has O(n log^2 n) clauses for each bit.
// Its variables are the columns of a long addition in binary, each counted in unary.

#include <amk/encoders/weighted/parts/columns.hpp>

namespace amk::weighted {
namespace {

class Watchdog final : public Columns {
  void choose_places(const NormalForm& sum, std::vector<Place>& places) override {
    const Weight heaviest = std::ranges::max(sum.terms(), {}, &WeightedLit::weight).weight;
    Weight unit = 1;
    for (; unit <= heaviest / 2; unit *= 2) places.push_back({unit, 2});
    places.push_back({unit, 0});
  }
};

}  // namespace

extern constexpr WeightedEncoding watchdog{"Watchdog", false, "Bailleux, Boufkhad and Roussel 2009",
                                           make_scheme<Watchdog>};

}  // namespace amk::weighted
