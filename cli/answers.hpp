#pragma once

// The parts of an answer, as text and as JSON. docs/questions.md lists the JSON's fields.

#include <amk/bench/results/json.hpp>
#include <amk/problems/stated_rows.hpp>

namespace amk {

/// `v` lines. Numbers end in 0, as in the SAT competition; names do not, as in the pseudo-Boolean
/// one.
void print_values(const Model& model, const Assignment& values);
/// By name, or by number if the model has no names.
Json values_json(const Model& model, const Assignment& values);

/// `line 7, capacity: +3 ann +4 bo <= 5`
std::string row_line(const RowInWords& row);
Json rows_json(const Model& model, const std::vector<RowInWords>& rows);

/// In the file's own scale.
Json cost_json(const Model& model, Weight units);

}  // namespace amk
