#include <amk/engine/search/choose_bound.hpp>
#include <amk/engine/search/knob.hpp>

namespace amk {

const IncrementalEncoding& choose_bound(const SumTree& tree, Weight lowest, Weight highest,
                                        std::uint64_t max_clauses) {
  const std::uint64_t affordable = std::min(max_clauses, IKNOB(AFF, 1e6));
  const auto size = [&](std::string_view name, std::uint64_t limit) {
    return IncrementalBound::clauses_for(find_incremental_encoding(name), tree, lowest, highest,
                                         limit);
  };
  const std::uint64_t watchdog = size("Watchdog", affordable);
  const std::uint64_t worth = std::min(affordable, saturating_multiply(watchdog, IKNOB(GTE, 2)));
  const std::uint64_t unary = size("Totalizer", worth);
  const std::uint64_t sparse = size("GenTotalizer", std::min(worth, unary));
  TRACE("parts %zu bound %ld wd %lu unary %lu sparse %lu adder %lu\n", tree.parts().size(), highest,
        watchdog, unary, sparse, size("Adder", 0));
  if (std::min(unary, sparse) <= worth)
    return find_incremental_encoding(unary <= 2 * sparse ? "Totalizer" : "GenTotalizer");
  return find_incremental_encoding(watchdog <= affordable ? "Watchdog" : "Adder");
}

}  // namespace amk
