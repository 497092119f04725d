#include <amk/problems/inequalities.hpp>

namespace amk {
namespace {

Inequality side_of(const WeightedConstraint& row, Wide sign, Wide bound) {
  Inequality side{{}, sign * bound};
  for (const auto [weight, literal] : row.terms) side.add(sign * weight, literal);
  return row.guard ? side.only_if(*row.guard) : side;
}

Inequality side_of(const Constraint& row, Wide sign, Wide bound) {
  Inequality side{{}, sign * bound};
  for (const Lit literal : row.literals) side.add(sign, literal);
  return row.guard ? side.only_if(*row.guard) : side;
}

}  // namespace

Inequality at_least_side(const WeightedConstraint& row) { return side_of(row, 1, row.at_least); }
Inequality at_most_side(const WeightedConstraint& row) { return side_of(row, -1, row.at_most); }
Inequality at_least_side(const Constraint& row) { return side_of(row, 1, row.at_least); }
Inequality at_most_side(const Constraint& row) { return side_of(row, -1, row.at_most); }

}  // namespace amk
