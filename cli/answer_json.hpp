#pragma once

// The parts of answers under --json. docs/questions.md lists their fields.

#include <amk/problems/stated_rows.hpp>

#include <nlohmann/json.hpp>

namespace amk {

using AnswerJson = nlohmann::ordered_json;

/// In the file's own scale.
AnswerJson cost_json(const Model& model, Weight units);
/// By name, or by number if the model has no names.
AnswerJson values_json(const Model& model, const Assignment& values);
AnswerJson rows_json(const Model& model, const std::vector<RowInWords>& rows);
/// On one line.
void print_json(const AnswerJson& answer);

}  // namespace amk
