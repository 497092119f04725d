#pragma once

#include <amk/problems/model.hpp>

#include <string_view>

namespace amk {

/// What matters most in encoding a model.
enum class Topic { at_most_one, long_counter, many_counters, weights, objective, integers };

Topic topic_of(const Model& model);

/// As results spell it.
std::string_view to_string(Topic topic);

}  // namespace amk
