// Boosted: Berg, Demirovic and Stuckey, "Core-boosted linear search for incomplete MaxSAT" (2019).
// A short core-guided search rewrites the objective, and the descent then has less left to count.

#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/search/core_search.hpp>
#include <amk/engine/search/knob.hpp>

namespace amk {
namespace {

void run_boosted(const Optimization& optimization) {
  Search& search = optimization.search;
  RewrittenSum sum = optimization.rewritable({optimization.terms});
  CoreSearch cores(search, sum);
  cores.run(search.work() + IKNOB(BOOST, 10000));
  cores.settle();
  optimization.descent_on(sum).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy boosted_strategy{
    "Boosted",  "Cores for a while, then descends on what they leave", true, true, false,
    run_boosted};

}  // namespace amk
