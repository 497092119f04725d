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

/// Spells the parts of OPB.
class OpbSpelling {
 public:
  /// Variable 7 is called names[6], or x7 if there is no such name.
  explicit OpbSpelling(std::span<const std::string> names = {}) : names_(names) {}

  /// If given, may know what a variable without a name stands for. That is then put in brackets.
  std::function<std::optional<std::string>(Var)> meaning;

  /// With a space after it.
  std::string literal(Lit literal) const;
  /// One comparison, or two for a range, or none if any sum will do.
  std::vector<std::string> comparisons(const WeightedConstraint& constraint) const;
  std::vector<std::string> comparisons(const Constraint& constraint) const;
  std::string comparison(const GeneralRow& row) const;
  /// For people: the comparisons on one line.
  template <class AnyConstraint>
  std::string whole(const AnyConstraint& constraint) const {
    std::string text;
    for (const std::string& part : comparisons(constraint))
      text += (text.empty() ? "" : " ; ") + part;
    return text.empty() ? ">= 0" : text;
  }

 private:
  std::span<const std::string> names_;
};

}  // namespace amk
