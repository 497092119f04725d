#include <amk/cli/answers.hpp>
#include <amk/problems/row_text.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// Hands `take` the name and the value of each Boolean that an answer shows.
void for_each_boolean(const Model& model, const Assignment& values, const auto& take) {
  if (model.integers.shown) return;
  for (int number = 1; number <= model.variables; ++number) {
    const std::string name = model.names.empty()
                                 ? std::to_string(number)
                                 : model.names[static_cast<std::size_t>(number - 1)];
    if (!name.empty()) take(name, values[Var(number)]);
  }
}

}  // namespace

void print_values(const Model& model, const Assignment& values) {
  constexpr std::size_t line_width = 78;
  std::string line = "v";
  const auto put = [&](std::string_view sign, std::string_view name) {
    if (line.size() > 1 && line.size() + sign.size() + name.size() > line_width)
      fmt::print("{}\n", std::exchange(line, "v"));
    line.append(sign).append(name);
  };
  for_each_boolean(model, values, [&](const std::string& name, bool value) {
    put(value ? " " : " -", quoted_if_needed(name));
  });
  for (const auto& [name, x, is_boolean] : model.integers.printed()) {
    const Value value = values.integers[index_of(x)];
    put(is_boolean && value == 0 ? " -" : " ",
        is_boolean ? name : fmt::format("{}={}", name, value));
  }
  if (model.names.empty() && model.integers.empty()) put(" ", "0");
  fmt::print("{}\n", line);
}

Json values_json(const Model& model, const Assignment& values) {
  // The names differ, and an ordered object's own insertion would search them all.
  Json::object_t named;
  for_each_boolean(model, values,
                   [&](const std::string& name, bool value) { named.emplace_back(name, value); });
  for (const auto& [name, x, is_boolean] : model.integers.printed()) {
    const Value value = values.integers[index_of(x)];
    named.emplace_back(name, is_boolean ? Json(value != 0) : Json(value));
  }
  return named;
}

std::string row_line(const RowInWords& row) {
  std::string place = row.line == 0 ? "" : fmt::format("line {}", row.line);
  if (!row.label.empty()) place += (place.empty() ? "" : ", ") + quoted_if_needed(row.label);
  return place.empty() ? row.text : place + ": " + row.text;
}

Json rows_json(const Model& model, const std::vector<RowInWords>& rows) {
  Json list = Json::array();
  for (const auto& [line, label, text, cost] : rows) {
    list.push_back({{"line", line == 0 ? Json() : Json(line)},
                    {"label", label.empty() ? Json() : Json(label)},
                    {"text", text}});
    if (cost) list.back()["cost"] = cost_json(model, *cost);
  }
  return list;
}

Json cost_json(const Model& model, Weight units) {
  return Json::parse(decimal_text(units, model.decimals));
}

}  // namespace amk
