// Boosted: Berg, Demirovic and Stuckey, "Core-boosted linear search for incomplete MaxSAT" (2019).
// A short core-guided search rewrites the objective, and linear search then has less left to count.

#include <amk/engine/optimize/strategy.hpp>
#include <amk/search/cores/core_search.hpp>

namespace amk {
namespace {

void run_boosted(const Optimization& optimization) {
  Search& search = optimization.search;
  RewrittenSum sum = optimization.rewritable({optimization.terms});
  CoreSearch cores(search, sum, search.tuning().cores.patience);
  cores.run(search.work() + search.tuning().optimizer.boosting_work);
  cores.settle();
  if (search.is_over()) return;
  if (sum.clauses_for_rest() <= search.tuning().optimizer.most_counter_clauses)
    return optimization.linear_search_on(sum).run(unlimited_work);
  RewrittenSum plain = optimization.rewritable({optimization.terms});
  optimization.linear_search_on(plain).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy boosted_strategy{
    "Boosted",  "Cores for a while, then descends on what they leave", true, true, false,
    run_boosted};

}  // namespace amk
