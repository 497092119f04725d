// Minimum, maximum and product. prepare() has rewritten the other operations.

#include <amk/encoders/integer/row_encoder.hpp>

#include <algorithm>

namespace amk::integer {

void RowEncoder::operator()(const OperationRow& row) {
  if (row.operation == Operation::product) {
    return product(row.operands[0], row.operands[1], row.result);
  }
  extremum(row, row.operation == Operation::maximum ? 1 : -1);
}

/// `sign * result` is the largest `sign * operand`.
void RowEncoder::extremum(const OperationRow& row, Value sign) {
  const auto compare = [&](Int x, Relation relation, Lit guard) {
    linear({{sign, row.result}, {-sign, x}}, relation, 0, guard);
  };
  for (const Int x : row.operands) compare(x, Relation::at_least, rows_.truth());
  const auto has_digits = [&](Int x) { return at(x).has_digits(); };
  std::vector<Lit> cases;
  if (has_digits(row.result) || std::ranges::any_of(row.operands, has_digits)) {
    for (const Int x : row.operands)
      compare(x, Relation::at_most, cases.emplace_back(rows_.fresh()));
    return rows_.clause(cases);
  }
  for (const Value value : at(row.result).domain().values()) {
    const auto reaches = [&](Int x) {
      return comparison({sign, x}, Relation::at_least, Wide{sign} * value);
    };
    cases = {~reaches(row.result)};
    for (const Int x : row.operands) cases.push_back(reaches(x));
    rows_.clause(cases);
  }
}

void RowEncoder::product(Int x, Int y, Int result) {
  if (at(x).size() > at(y).size()) std::swap(x, y);
  if (at(x).size() <= 2) {
    for (const Value value : at(x).domain().values()) {
      linear({{value, y}, {-1, result}}, Relation::equal, 0, at(x).equals(value));
    }
    return;
  }
  // Long multiplication: each bit of x adds a multiple of y.
  const ChainSum& a = at(x).bits();
  const ChainSum& b = at(y).bits();
  ChainSum sum;
  sum.add(a, b.constant);
  sum.add(b.only_if(rows_.truth(), rows_), a.constant);
  for (const auto [weight, literal] : a.terms()) sum.add(b.only_if(literal, rows_), weight);
  sum.add(at(result).bits(), -1);
  write_as_adders(sum, rows_);
}

}  // namespace amk::integer
