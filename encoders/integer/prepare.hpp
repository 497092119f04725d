#pragma once

#include <amk/encoders/integer/boolean_rows.hpp>
#include <amk/problems/integer/integer_model.hpp>

namespace amk::integer {

/// `variable = terms + constant`
struct Definition {
  Int variable;
  std::vector<IntTerm> terms;
  Value constant;
};

/// A model with the same solutions, fit for RowEncoder: its domains are tight and bounded, and its
/// only operations are minimum, maximum and product. New variables follow the stated ones.
struct Prepared {
  IntegerModel model;
  /// Variables that no row mentions any more. Each may depend on those after it.
  std::vector<Definition> definitions = {};
};

/// Solutions whose objective is past `worst_cost` may be lost.
/// None if there is plainly no solution. Throws an InputError that names an unbounded variable.
std::optional<Prepared> prepare(IntegerModel stated, std::optional<Value> worst_cost,
                                BooleanRows& rows);

/// Leaves one term for each variable, in the order of their first, and none with a coefficient of
/// 0.
void merge_terms(std::vector<IntTerm>& terms);

/// Replaces each variable of the objective that one equality defines, and no other row needs, by
/// that sum. The search for cores then sees the parts of the cost, and no adder hides them.
std::vector<Definition> expand_objective(IntegerModel& model);

}  // namespace amk::integer
