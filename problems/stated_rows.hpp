#pragma once

// All of a model's rows under one numbering: by their ids, and then the integer rows.

#include <amk/problems/model.hpp>

namespace amk {

/// Ascending.
using RowNumbers = std::vector<std::size_t>;

/// A row as an answer shows it.
struct RowInWords {
  /// Or 0.
  std::uint64_t line;
  std::string label;
  /// The form in which it was filed, so a clause is `>= 1`, and constants have joined the bound.
  std::string text;
  /// Of breaking a soft row.
  std::optional<Weight> cost = std::nullopt;
};

/// For each integer row, the variable that it only defines, if any. A front end adds such rows,
/// without a source, to make a nameless and unbounded integer of an expression, or a Boolean of a
/// comparison.
using Defined = std::variant<std::monostate, Int, Lit>;
std::vector<Defined> definitions_in(const IntegerModel& model);

/// The statement of which the row is one of several, or null.
const SplitStatement* statement_of(const Model& model, std::size_t number);
RowSource source_of(const Model& model, std::size_t number);
/// A range may be filed as two rows with one line and one label, and a SplitStatement is several.
/// All go by the first's number.
std::size_t stated_number(const Model& model, std::size_t number);

/// Without those that only define a part of an expression or a domain.
RowNumbers hard_rows(const Model& model);
/// `names` are the Booleans', if they are not those in the model.
std::vector<RowInWords> in_words(const Model& model, const RowNumbers& rows,
                                 std::span<const std::string> names = {});
/// The soft rows that a solution breaks.
std::vector<RowInWords> broken_rows(const Model& model, const Assignment& values,
                                    std::span<const std::string> names = {});

/// The model with those of its hard rows alone. Its rows lose their labels and lines.
Model with_hard_rows(const Model& model, const RowNumbers& kept);
/// The same for the hard rows that an `earlier` state of it lacks, and with no objective on the
/// integers.
Model with_later_rows(const Model& model, const Model& earlier);

}  // namespace amk
