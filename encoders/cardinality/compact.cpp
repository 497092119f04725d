// Compact: the smallest counting network that dynamic programming finds. Arc-consistent;
// O(n log^2 k) variables and clauses at most. Its variables are digits of partial counts in unary.
//
// Abio, Nieuwenhuis, Oliveras and Rodriguez-Carbonell (2013) choose between direct and odd-even
// parts. Compact also chooses the splits, pairwise selection, grids and crossed merges; leaves out
// counts that cannot matter at either end; prohibits a count where it first arises; and gives a
// short conjunction no variable.

#include <amk/encoders/cardinality/network/compact.hpp>

#include <bit>
#include <cmath>

namespace amk {
namespace network {
namespace {

/// Up to here every split is tried. Above, a few round ones keep the subproblems few.
constexpr int all_splits_up_to = 12;
/// Up to here both ways to halve a merge are tried.
constexpr int both_merges_up_to = 48;

void keep_smaller(Node& best, const Node& other) {
  if (other.estimate < best.estimate) best = other;
}

int power_of_two_below(int size) {
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(size - 1)));
}

}  // namespace

Node Compact::plan_count(int size, const Demand& demand) {
  // Nothing beats one clause in all, or one for each input.
  if (size == 2 || demand.low == size || demand.top() == 1) return by_subsets(size, demand);

  const auto parts = [&](int split) { return folded(by_parts(size, split, demand)); };
  Node best = parts(size <= all_splits_up_to ? size - size / 2 : (size + 4) / 8 * 4);
  if (size <= max_subset_inputs) keep_smaller(best, by_subsets(size, demand));
  if (size <= all_splits_up_to) {
    for (int split = size - size / 2 + 1; split < size; ++split) keep_smaller(best, parts(split));
  } else if (size <= 4 * all_splits_up_to) {
    keep_smaller(best, parts(size - size / 2));
    keep_smaller(best, parts(power_of_two_below(size)));
  }
  // Pairs pay where the smaller ones have much less to count.
  if (2 * demand.top() <= size + 2) keep_smaller(best, folded(by_pairs(size, demand)));
  if (demand.capped && demand.high == 1 && size > all_splits_up_to) try_grids(best);
  return best;
}

void Compact::try_grids(Node& best) {
  const int side = static_cast<int>(std::sqrt(best.size));
  for (int columns = std::max(side - 2, 3); columns <= side + 3; ++columns) {
    keep_smaller(best, by_grid(best.size, columns, best.demand));
  }
}

Node Compact::plan_merge(const Band& band, const Demand& demand) {
  Node best = directly(band, demand);
  // Halving adds a step that costs more than it can save here.
  if (std::min({band.a, band.b, demand.wires()}) <= 2) return best;
  // An odd lead stays exact only when crossed, and an even one only when not.
  const bool odd_lead = band.b_lead < band.b && band.b_lead % 2 == 1;
  const bool both = best.size <= both_merges_up_to;
  if (both || !odd_lead) keep_smaller(best, by_odd_even(band, demand));
  if (both || odd_lead) keep_smaller(best, by_odd_even(band, demand, Node::Kind::crossed));
  return best;
}

}  // namespace network

extern constexpr Encoding compact_encoding{"Compact", std::nullopt, true, "amk",
                                           make_scheme<network::Compact>};

}  // namespace amk
