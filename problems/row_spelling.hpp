#pragma once

#include <amk/problems/row_text.hpp>

#include <unordered_map>

namespace amk {

/// For each integer row, the variable that it only defines, if any. A front end adds such rows,
/// without a source, to make a nameless and unbounded integer of an expression, or a Boolean of a
/// comparison.
using Defined = std::variant<std::monostate, Int, Lit>;
std::vector<Defined> definitions_in(const IntegerModel& model);

/// Spells rows for people: `+2 x +3 y <= 20`, `all_different(x, y)`. What a row only defines is
/// spelled as its expression, such as `(x * y)`.
class RowSpelling {
 public:
  /// Borrows both. `names` are the Booleans', if they are not those in the model.
  RowSpelling(const Model& model, std::span<const std::string> names);
  RowSpelling(const RowSpelling&) = delete;

  /// `clause` is that of a hard or soft clause.
  std::string boolean_row(Row row, std::span<const Lit> clause);
  std::string integer_row(std::size_t index);

 private:
  std::string of(const LinearRow& row);
  std::string of(const MemberRow& row);
  std::string of(const AllDifferentRow& row);
  std::string of(const ElementRow& row);
  std::string of(const TableRow& row);
  std::string of(const OperationRow& row);
  std::string of(const DisjunctiveRow& row);
  std::string of(const CumulativeRow& row);
  std::string of(Int x);
  std::string of(const std::optional<Condition>& condition);
  std::string of(Task task);
  static std::string of(Domain::Interval run);
  std::string listed(const auto& items);
  std::string sum(std::span<const IntTerm> terms);
  std::string expression(const IntegerRow::Rule& rule);
  std::optional<std::string> comparison_of(Var variable);

  const Model& model_;
  OpbSpelling opb_;
  std::unordered_map<Int, std::string> names_;
  std::unordered_map<Int, const IntegerRow::Rule*> expressions_;
  std::unordered_map<int, const LinearRow*> comparisons_;
  /// How many more definitions the row at hand may spell out.
  int budget_ = 0;
};

}  // namespace amk
