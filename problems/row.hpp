#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace amk {

/// A row that the user stated, counted from 0 in the order of statement.
enum class RowId : std::uint32_t {};

/// A place in one of a model's lists of plain rows.
struct Row {
  enum class Kind { clause, constraint, weighted };

  Kind kind;
  std::size_t index;

  friend auto operator<=>(const Row&, const Row&) = default;
};

}  // namespace amk
