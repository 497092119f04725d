#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace amk {

/// A row that the user stated, counted from 0 in the order of statement.
enum class RowId : std::uint32_t {};

/// A place in one of a model's lists of rows.
struct Row {
  /// A flat model has only the first three, the plain kinds.
  enum class Kind : std::uint8_t { clause, constraint, weighted, soft_clause, general };
  static constexpr std::size_t kinds = 5;

  Kind kind;
  std::size_t index;

  friend auto operator<=>(const Row&, const Row&) = default;
};

}  // namespace amk
