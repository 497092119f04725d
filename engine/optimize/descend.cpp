// Descend: linear search from a solution downwards, on the objective as it was written (Een and
// Sorensson 2006). It wins where weights are many and various, and it needs no cores.

#include <amk/engine/optimize/strategy.hpp>

namespace amk {
namespace {

void run_descend(const Optimization& optimization) {
  RewrittenSum sum = optimization.rewritable({optimization.terms});
  optimization.linear_search_on(sum).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy descend_strategy{
    "Descend", "Asks for a better solution until there is none", false, true, false, run_descend};

}  // namespace amk
