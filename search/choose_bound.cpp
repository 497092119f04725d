#include <amk/search/choose_bound.hpp>

namespace amk {
namespace {

/// Past this, loading and propagating a strong encoding take longer than a weak one's conflicts.
constexpr std::uint64_t most_strong_clauses = 1'000'000;
/// Arc consistency is worth this many times the watchdog's clauses.
constexpr std::uint64_t exact_factor = 2;

}  // namespace

const IncrementalEncoding* choose_exact_bound(const SumTree& tree, Weight lowest, Weight highest,
                                              std::uint64_t max_clauses) {
  const IncrementalEncoding& dense = find_incremental_encoding("Totalizer");
  const IncrementalEncoding& sparse = find_incremental_encoding("GenTotalizer");
  const std::uint64_t unary =
      IncrementalBound::clauses_for(dense, tree, lowest, highest, max_clauses);
  // The totalizer's figure is up to twice its size, and it builds only what a bound needs.
  const std::uint64_t to_beat = unary <= max_clauses ? unary / 3 : max_clauses;
  if (IncrementalBound::clauses_for(sparse, tree, lowest, highest, to_beat) <= to_beat)
    return &sparse;
  return unary <= max_clauses ? &dense : nullptr;
}

const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses) {
  const IncrementalEncoding& watchdog = find_incremental_encoding("Watchdog");
  const std::uint64_t affordable = std::min(max_clauses, most_strong_clauses);
  const std::uint64_t size =
      IncrementalBound::clauses_for(watchdog, tree, lowest, highest, affordable);
  const IncrementalEncoding* const exact = choose_exact_bound(
      tree, lowest, highest, std::min(affordable, saturating_multiply(size, exact_factor)));
  if (exact != nullptr) return *exact;
  return size <= affordable ? watchdog : find_incremental_encoding("Adder");
}

}  // namespace amk
