#include <amk/bench/cases/topic.hpp>

#include <array>

namespace amk {

Topic topic_of(const Model& model) {
  if (model.optimizes()) return Topic::objective;
  if (model.weighted.size() > 0) return Topic::weights;
  int counters = 0;
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    if (model.constraints[index].at_most > 1) ++counters;
  }
  if (counters == 0) return Topic::at_most_one;
  return counters == 1 ? Topic::long_counter : Topic::many_counters;
}

std::string_view to_string(Topic topic) {
  constexpr std::array names{"at-most-one", "long counter", "many counters",
                             "weights",     "objective",    "integers"};
  return names.at(static_cast<std::size_t>(topic));
}

}  // namespace amk
