#include <amk/problems/row_text.hpp>
#include <amk/problems/unit_weights.hpp>

namespace amk {

std::string describe(const Model& model, RowId id) {
  const auto [line, label] = model.rows.source_of(id);
  if (line != 0) {
    const std::string place = "line " + std::to_string(line);
    return label.empty() ? place : std::string(label) + " (" + place + ")";
  }
  if (!label.empty()) return std::string(label);
  constexpr std::array<const char*, Row::kinds> nouns{"clause ", "cardinality constraint ",
                                                      "weighted constraint ", "soft clause ",
                                                      "general constraint "};
  const Row row = model.row_of(id);
  return nouns.at(static_cast<std::size_t>(row.kind)) + std::to_string(row.index + 1);
}

std::string decimal_text(Weight units, int decimals) {
  std::string digits = std::to_string(units).substr(units < 0 ? 1 : 0);
  const auto places = static_cast<std::size_t>(decimals);
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return (units < 0 ? "-" : "") + digits;
}

std::string quoted_if_needed(std::string_view name) {
  constexpr std::string_view signs = ";<>=*+~\"";
  std::string text = "\"";
  bool is_plain = !name.empty() && !name.starts_with('-');
  for (const char letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    // Some relations start with E2 in UTF-8.
    is_plain &=
        code > ' ' && code != 0x7F && code != 0xE2 && signs.find(letter) == std::string_view::npos;
    text.append(letter == '"' ? 2 : 1, code < ' ' || code == 0x7F ? ' ' : letter);
  }
  return is_plain ? std::string(name) : text + '"';
}

std::string literal_text(Lit literal, const VariableText& spell) {
  const std::optional<std::string> spelled = spell ? spell(literal.var()) : std::nullopt;
  return (literal.negative() ? "~" : "") +
         spelled.value_or("x" + std::to_string(literal.var().number()));
}

std::string row_text(const GeneralRow& row, const VariableText& spell) {
  const auto number = [&](std::size_t index, Weight value) {
    return row.long_numbers.empty() ? std::to_string(value) : row.long_numbers[index];
  };
  std::string text;
  for (const Lit condition : row.conditions) text += literal_text(condition, spell) + " ";
  if (!row.conditions.empty()) text += row.is_equivalence ? "<==> " : "==> ";
  row.sum.for_each_product([&](std::size_t index, std::span<const Lit> factors) {
    const std::string weight = number(index, row.sum.terms[index].weight);
    text += (weight.starts_with('-') ? "" : "+") + weight + " ";
    for (const Lit factor : factors) text += literal_text(factor, spell) + " ";
  });
  constexpr std::array relations{"< ", "<= ", "= ", ">= ", "> ", "!= "};
  return text + relations.at(static_cast<std::size_t>(row.relation)) +
         number(row.sum.terms.size(), row.bound);
}

std::vector<std::string> row_texts(const WeightedConstraint& row, const VariableText& spell) {
  std::vector<std::string> texts;
  for (const auto [terms, relation, bound] : comparisons_in(row)) {
    GeneralRow side{{{terms.begin(), terms.end()}}, relation, bound};
    if (row.guard) side.conditions.push_back(*row.guard);
    texts.push_back(row_text(side, spell));
  }
  return texts;
}

std::vector<std::string> row_texts(const Constraint& row, const VariableText& spell) {
  std::vector<WeightedLit> terms;
  WeightedConstraint sum{with_unit_weights(row.literals, terms), row.at_least, row.at_most,
                         row.guard};
  if (row.at_least <= 0 && row.at_most != 0) sum.at_least = -WeightedConstraint::unbounded;
  return row_texts(sum, spell);
}

}  // namespace amk
