// Mixed

#include <amk/engine/optimize/strategy.hpp>
#include <amk/engine/search/core_search.hpp>
#include <amk/engine/search/knob.hpp>

namespace amk {
namespace {

void run_mixed(const Optimization& optimization) {
  Search& search = optimization.search;
  RewrittenSum sum = optimization.make_sum();
  CoreSearch cores(search, sum, IKNOB(PAT, 100));
  cores.run(search.work() + IKNOB(BOOST, 10000));
  optimization.descent_on(sum).run(unlimited_work);
}

}  // namespace

extern constexpr Strategy mixed_strategy{"Mixed", "Takes turns at cores and descent, by how each fares", true, true, run_mixed};

}  // namespace amk
