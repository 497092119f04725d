#pragma once

#include <nlohmann/json.hpp>

namespace amk {

using Json = nlohmann::ordered_json;

/// JSON on one line. Bytes that are not UTF-8, as in a solver's message, are replaced.
inline std::string to_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace amk
