// Boosted: Berg, Demirovic and Stuckey, "Core-boosted linear search for incomplete MaxSAT" (2019).
// A short core-guided search rewrites the objective, and the descent then has less left to count.

#include <amk/engine/optimize/strategy.hpp>
#include <amk/search/core_search.hpp>

namespace amk {
namespace {

constexpr Work core_work = 10'000;
/// Past this, the cores' own counters cost more than they save.
constexpr std::uint64_t most_counter_clauses = 1'000'000;

void run_boosted(const Optimization& optimization) {
  Search& search = optimization.search;
  RewrittenSum sum = optimization.rewritable({optimization.terms});
  CoreSearch cores(search, sum);
  cores.run(search.work() + core_work);
  cores.settle();
  if (search.is_over()) return;
  if (sum.clauses_for_rest() <= most_counter_clauses)
    return optimization.descent_on(sum).run(unlimited_work);
  RewrittenSum plain = optimization.rewritable({optimization.terms});
  optimization.descent_on(plain).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy boosted_strategy{
    "Boosted",  "Cores for a while, then descends on what they leave", true, true, false,
    run_boosted};

}  // namespace amk
