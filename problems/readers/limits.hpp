#pragma once

// The limits that docs/models.md states.

#include <amk/cnf/errors.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace amk {

/// Of a model's text, after decompression.
inline constexpr std::uint64_t max_model_bytes = std::uint64_t{1} << 30;
inline constexpr int max_model_variables = 50'000'000;
/// Of a name or a number.
inline constexpr std::size_t max_word_bytes = 1000;

/// Past `free_expansion_bytes` of text, a compressed file may grow only `max_expansion` times.
/// That stops an endless one long before it fills the memory.
inline constexpr std::uint64_t free_expansion_bytes = std::uint64_t{32} << 20;
inline constexpr std::uint64_t max_expansion = 200;

inline void check_variable_count(int count) {
  if (count <= max_model_variables) return;
  throw LimitError("the model has more than " + std::to_string(max_model_variables) +
                   " variables, the limit");
}

}  // namespace amk
