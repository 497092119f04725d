#pragma once

#include <amk/bench/race/field.hpp>

#include <nlohmann/json_fwd.hpp>

namespace amk {

/// Who is left out of the race, and why.
void print_field(const Field& field);

/// The top of the ranking, and the verdict.
void print_conclusion(const nlohmann::ordered_json& conclusion);

}  // namespace amk
