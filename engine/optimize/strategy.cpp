#include <amk/cnf/names.hpp>
#include <amk/engine/optimize/strategy.hpp>

namespace amk {

// Each is defined in the file of its name.
extern const Strategy mixed_strategy, descend_strategy, cores_strategy, boosted_strategy;

std::span<const Strategy> strategies() {
  static const std::array table{mixed_strategy, descend_strategy, cores_strategy, boosted_strategy};
  return table;
}

const Strategy& find_strategy(std::string_view name) {
  return find_by_name(strategies(), name, "strategy");
}

}  // namespace amk
