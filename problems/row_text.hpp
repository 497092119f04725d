#pragma once

// Rows and costs in words, for people and for OPB files.

#include <amk/problems/model.hpp>

namespace amk {

/// What a message calls the row: `capacity (line 7)`, `line 7`, or `clause 3` if it has neither.
/// Model::rows gives the label and the line apart.
std::string describe(const Model& model, RowId id);

/// 175 with 2 decimals is `1.75`, and 150 is `1.5`.
std::string decimal_text(Weight units, int decimals);

/// A name or a label as OPB takes it: in quotes unless it is a plain word. Control characters
/// become spaces.
std::string quoted_if_needed(std::string_view name);

/// Spells a variable, or gives nothing to leave it to its number.
using VariableText = std::function<std::optional<std::string>(Var)>;

/// `~x7`
std::string literal_text(Lit literal, const VariableText& spell = {});
/// As OPB has it, without the closing `;`.
std::string row_text(const GeneralRow& row, const VariableText& spell = {});
/// The same for each of comparisons_in(row).
std::vector<std::string> row_texts(const WeightedConstraint& row, const VariableText& spell = {});
std::vector<std::string> row_texts(const Constraint& row, const VariableText& spell = {});

}  // namespace amk
