#include <amk/encoders/weighted/choice.hpp>

#include <algorithm>

namespace amk {
namespace {

/// Arc consistency is worth this many times the clauses.
constexpr std::uint64_t worth_of_strength = 2;

struct Candidates {
  /// Both are arc-consistent. The second is taken if it is `margin` times smaller.
  const WeightedEncoding& dense;
  const WeightedEncoding& sparse;
  std::uint64_t margin;
  const WeightedEncoding& by_digits;
  const WeightedEncoding& smallest;
  /// Past these, loading and propagating the clauses take longer than the smallest one's conflicts.
  std::uint64_t most_by_digits;
  std::uint64_t most_arc_consistent;
};

const Candidates& for_fixed_bound() {
  const auto find = find_weighted_encoding;
  static const Candidates all{
      find("Bdd"), find("GenTotalizer"), 1, find("Sorter"), find("Adder"), 2'000'000, 4'000'000};
  return all;
}

/// The totalizer's figure is up to twice its size, and it builds only what a bound needs.
const Candidates& for_changing_bound() {
  const auto find = find_incremental_encoding;
  static const Candidates all{find("Totalizer"), find("GenTotalizer"), 3,
                              find("Watchdog"),  find("Adder"),        1'000'000,
                              1'000'000};
  return all;
}

const WeightedEncoding* choose_arc_consistent(const Candidates& from, const ClausesOf& clauses_of,
                                              std::uint64_t most) {
  const std::uint64_t dense = clauses_of(from.dense, most);
  const std::uint64_t to_beat = dense <= most ? dense / from.margin : saturating_add(most, 1);
  if (clauses_of(from.sparse, std::min(to_beat, most)) < to_beat) return &from.sparse;
  return dense <= most ? &from.dense : nullptr;
}

const WeightedEncoding& choose_among(const Candidates& from, const ClausesOf& clauses_of,
                                     std::uint64_t max_clauses) {
  const std::uint64_t affordable = std::min(max_clauses, from.most_by_digits);
  const std::uint64_t by_digits = clauses_of(from.by_digits, affordable);
  const std::uint64_t worth = std::min(
      {max_clauses, from.most_arc_consistent, saturating_multiply(by_digits, worth_of_strength)});
  if (const auto* strong = choose_arc_consistent(from, clauses_of, worth)) return *strong;
  return by_digits <= affordable ? from.by_digits : from.smallest;
}

ClausesOf clauses_of_bounds(const SumTree& tree, Weight lowest, Weight highest) {
  return [&tree, lowest, highest](const IncrementalEncoding& encoding, std::uint64_t limit) {
    return IncrementalBound::clauses_for(encoding, tree, lowest, highest, limit);
  };
}

}  // namespace

const WeightedEncoding& choose_fixed_bound(const ClausesOf& clauses_of) {
  return choose_among(for_fixed_bound(), clauses_of, uncountable);
}

const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses) {
  return choose_among(for_changing_bound(), clauses_of_bounds(tree, lowest, highest), max_clauses);
}

const IncrementalEncoding* choose_exact_bound(const SumTree& tree, Weight lowest, Weight highest,
                                              std::uint64_t max_clauses) {
  return choose_arc_consistent(for_changing_bound(), clauses_of_bounds(tree, lowest, highest),
                               max_clauses);
}

}  // namespace amk
