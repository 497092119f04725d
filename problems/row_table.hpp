#pragma once

#include <amk/problems/runs.hpp>

#include <array>
#include <string>
#include <string_view>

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

/// Where a row comes from.
struct RowSource {
  /// In the file, from 1; or 0.
  std::uint64_t line = 0;
  std::string_view label = {};
};

/// Marks a row that only says what a Boolean's bounds in the file do.
inline constexpr std::string_view domain_label = "(domain)";

/// How many rows of each kind a model has.
using RowCounts = std::array<std::size_t, Row::kinds>;

/// The order in which a model's rows were stated, and their sources. Rows that were never noted
/// follow the others, kind by kind, so a model that is filled through its lists needs no entry.
class RowTable {
 public:
  /// Gives the next id to a row, which comes after all noted rows of its kind.
  void note(Row row, const RowSource& source);
  /// How many rows were noted.
  std::size_t size() const { return lines_.size(); }

  RowId id_of(Row row, const RowCounts& counts) const;
  Row row_of(RowId row, const RowCounts& counts) const;
  /// The kind of every row, by id. Within a kind, ids ascend with the index.
  std::vector<Row::Kind> kinds(const RowCounts& counts) const;
  RowSource source_of(RowId row) const;

  auto fields() { return std::tie(ids_, lines_, labelled_, labels_); }

 private:
  std::array<Runs, Row::kinds> ids_;
  Runs lines_;
  /// The rows that have a label, and their labels.
  Runs labelled_;
  std::vector<std::string> labels_;
};

}  // namespace amk
