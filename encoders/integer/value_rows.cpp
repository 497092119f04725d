// The rows that speak of single values: membership, all-different, element and table.

#include <amk/encoders/integer/row_encoder.hpp>

#include <algorithm>

namespace amk::integer {
namespace {

/// All-different has a row for each value, so wider variables are compared in pairs.
constexpr Value most_values = 1024;

}  // namespace

void RowEncoder::operator()(const MemberRow& row) {
  EncodedInteger& x = at(row.variable);
  const auto require = [&](const Domain& allowed, Lit guard) {
    if (x.is_one_hot()) {
      std::vector<Lit> cases{~guard};
      for (const Value value : x.domain().values()) {
        if (allowed.contains(value)) cases.push_back(x.equals(value));
        if (!allowed.contains(value)) rows_.implies(guard, ~x.equals(value));
      }
      return rows_.clause(cases);
    }
    const Domain gaps = allowed.complement() & Domain(x.domain().min(), x.domain().max());
    for (const auto [low, high] : gaps.intervals()) {
      rows_.clause({~guard, ~x.at_least(low), ~x.at_most(high)});
    }
  };
  const Lit guard = row.condition ? row.condition->literal : rows_.truth();
  require(row.values, guard);
  if (row.condition && row.condition->both_ways) require(row.values.complement(), ~guard);
}

void RowEncoder::operator()(const AllDifferentRow& row) {
  std::map<Value, std::vector<Lit>> takers;
  std::vector<Int> narrow;
  std::vector<Int> wide;
  for (const Int x : row.variables) {
    const bool is_narrow = at(x).size() <= std::max(most_values, 4 * std::ssize(row.variables));
    (is_narrow || at(x).is_one_hot() ? narrow : wide).push_back(x);
  }
  for (const Int x : narrow) {
    for (const Value value : at(x).domain().values()) takers[value].push_back(at(x).equals(value));
  }
  // With no value to spare each is taken, which a solver would be slow to find out.
  const bool takes_all = takers.size() <= narrow.size();
  if (takers.size() < narrow.size()) rows_.clause({});
  for (const auto& [value, literals] : takers) {
    rows_.count(amk::between(takes_all ? 1 : 0, 1, literals));
  }
  for (const Int x : wide) {
    for (const Int y : narrow) linear({{1, x}, {-1, y}}, Relation::unequal, 0, rows_.truth());
    narrow.push_back(x);
  }
}

void RowEncoder::operator()(const ElementRow& row) {
  EncodedInteger& index = at(row.index);
  EncodedInteger& result = at(row.result);
  const Domain places(row.first_index, Wide{row.first_index} + std::ssize(row.array) - 1);
  (*this)(MemberRow{row.index, places});
  std::map<Value, std::vector<Lit>> supports;
  bool is_constant = true;
  for (const Value place : (index.domain() & places).values()) {
    const Int entry = row.array[static_cast<std::size_t>(place - row.first_index)];
    equate(entry, row.result, index.equals(place));
    is_constant &= at(entry).size() == 1;
    supports[at(entry).domain().min()].push_back(index.equals(place));
  }
  if (!is_constant) return;
  for (auto& [value, cases] : supports) {
    cases.push_back(~result.equals(value));
    rows_.clause(cases);
  }
}

/// A literal for each tuple, and a value needs one of its tuples (Bacchus 2007).
void RowEncoder::operator()(const TableRow& row) {
  const std::size_t width = row.variables.size();
  std::vector<std::span<const Value>> tuples;
  const auto allows = [&](Int x, Value value) { return at(x).domain().contains(value); };
  for (std::span rest = row.tuples; !rest.empty(); rest = rest.subspan(width)) {
    if (std::ranges::equal(row.variables, rest.first(width), allows)) {
      tuples.push_back(rest.first(width));
    }
  }
  std::vector<std::map<Value, std::vector<std::size_t>>> tuples_with(width);
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t tuple = 0; tuple < tuples.size(); ++tuple) {
      tuples_with[column][tuples[tuple][column]].push_back(tuple);
    }
  }
  std::vector<Lit> chosen;
  for (const std::span<const Value> tuple : tuples) {
    // A value that occurs in no other tuple can stand for this one.
    std::optional<Lit> own;
    for (std::size_t column = 0; column < width && !own; ++column) {
      if (tuples_with[column][tuple[column]].size() > 1) continue;
      own = at(row.variables[column]).equals(tuple[column]);
    }
    chosen.push_back(own ? *own : rows_.fresh());
  }
  rows_.clause(chosen);
  for (std::size_t column = 0; column < width; ++column) {
    std::vector<Value> values;
    for (const auto& [value, those] : tuples_with[column]) {
      values.push_back(value);
      std::vector cases{~at(row.variables[column]).equals(value)};
      for (const std::size_t tuple : those) {
        rows_.implies(chosen[tuple], ~cases.front());
        cases.push_back(chosen[tuple]);
      }
      rows_.clause(cases);
    }
    const Int x = row.variables[column];
    if (std::ssize(values) < at(x).size()) (*this)(MemberRow{x, Domain::of_values(values)});
  }
}

}  // namespace amk::integer
