// Cores: core-guided search, OLL as in RC2 (Ignatiev, Morgado and Marques-Silva 2019). It wins
// where the optimum is near the lower bound, or the cores are small.

#include <amk/engine/optimize/strategy.hpp>
#include <amk/search/cores/core_search.hpp>

namespace amk {
namespace {

void run_cores(const Optimization& optimization) {
  RewrittenSum sum = optimization.rewritable({optimization.terms});
  Search& search = optimization.search;
  CoreSearch(search, sum, search.tuning().cores.patience).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy cores_strategy{
    "Cores", "Raises the lower bound by unsatisfiable cores (OLL)", true, false, false, run_cores};

}  // namespace amk
