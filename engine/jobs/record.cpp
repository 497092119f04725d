#include <amk/engine/jobs/record.hpp>

namespace amk {

std::string_view to_string(Label label) {
  constexpr std::array names{"sat",    "unsat",     "ok",    "timeout",
                             "memout", "too-large", "crash", "wrong"};
  return names.at(static_cast<std::size_t>(label));
}

void Record::set(std::string_view name, double value) {
  std::size_t index = 0;
  while (index < counter_count_ && counters_[index].name.view() != name) ++index;
  counters_.at(index).name.assign(name);
  counters_[index].value = value;
  if (index == counter_count_) ++counter_count_;
}

std::optional<double> Record::get(std::string_view name) const {
  for (const Counter& counter : counters()) {
    if (counter.name.view() == name) return counter.value;
  }
  return std::nullopt;
}

}  // namespace amk
