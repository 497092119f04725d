#include <amk/cli/answer_json.hpp>
#include <amk/problems/row_text.hpp>

#include <fmt/format.h>

namespace amk {

AnswerJson cost_json(const Model& model, Weight units) {
  return AnswerJson::parse(decimal_text(units, model.decimals));
}

AnswerJson values_json(const Model& model, const Assignment& values) {
  // The names differ, and an ordered object's own insertion would search them all.
  AnswerJson::object_t named;
  const int booleans = model.integers.shown ? 0 : model.variables;
  for (int number = 1; number <= booleans; ++number) {
    const std::string name = model.names.empty()
                                 ? std::to_string(number)
                                 : model.names[static_cast<std::size_t>(number - 1)];
    if (!name.empty()) named.emplace_back(name, values[Var(number)]);
  }
  for (const auto& [name, x, is_boolean] : model.integers.printed()) {
    const Value value = values.integers[index_of(x)];
    named.emplace_back(name, is_boolean ? AnswerJson(value != 0) : AnswerJson(value));
  }
  return named;
}

AnswerJson rows_json(const Model& model, const std::vector<RowInWords>& rows) {
  AnswerJson list = AnswerJson::array();
  for (const auto& [line, label, text, cost] : rows) {
    list.push_back({{"line", line == 0 ? AnswerJson() : AnswerJson(line)},
                    {"label", label.empty() ? AnswerJson() : AnswerJson(label)},
                    {"text", text}});
    if (cost) list.back()["cost"] = cost_json(model, *cost);
  }
  return list;
}

void print_json(const AnswerJson& answer) {
  fmt::print("{}\n", answer.dump(-1, ' ', false, AnswerJson::error_handler_t::replace));
}

}  // namespace amk
