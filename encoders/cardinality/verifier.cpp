#include <amk/encoders/cardinality/assignment_walk.hpp>

#include <bit>

namespace amk {
namespace {

/// What counting says of the variables 1..n, under the guard n+1 if there is one.
struct ShapeDefinition {
  Shape shape;

  int variables() const { return static_cast<int>(shape.n) + int{shape.guarded}; }

  bool possible(VariableBits trues, VariableBits falses) const {
    if (shape.guarded && trues >> shape.n == 0) return true;
    return std::max<std::int64_t>(std::popcount(trues) - int{shape.guarded}, shape.at_least) <=
           std::min<std::int64_t>(shape.n - std::popcount(falses), shape.at_most);
  }

  std::string text() const { return to_string(shape) + (shape.guarded ? " if g" : ""); }

  std::string name(Lit lit) const {
    const int variable = lit.var().number();
    return (lit.negative() ? "-" : "") +
           (variable > shape.n ? "g" : "x" + std::to_string(variable));
  }
};

void verify_shape(Encoder& encoder, const Shape& shape, Findings& findings) {
  const int n = static_cast<int>(shape.n);
  const std::vector<Lit> inputs = first_variables(n);
  const Constraint constraint = between(shape.at_least, shape.at_most, inputs);
  const int own = n + int{shape.guarded};
  VariablePool pool(own);
  ClauseStore clauses;
  encoder.encode(shape.guarded ? constraint.only_if(Var(own)) : constraint, pool, clauses);

  int highest = own;
  for (const int word : clauses.words()) highest = std::max({highest, word, -word});
  const FormulaSize built{static_cast<std::uint64_t>(highest - own), clauses.clauses(),
                          clauses.literals()};
  if (built != encoder.size(shape) && findings.fault.empty()) {
    findings.fault = to_string(shape) + ": the formula does not have the predicted size";
  }
  verify_formula(shape, clauses, highest, findings);
}

}  // namespace

std::string_view to_string(Strength strength) {
  if (strength == Strength::arc_consistent) return "arc-consistent";
  return strength == Strength::detects_conflicts ? "detects conflicts" : "weak";
}

void verify_formula(const Shape& shape, const ClauseStore& clauses, int variables,
                    Findings& findings) {
  ++findings.formulas;
  AssignmentWalk(ShapeDefinition{shape}, Checks::both, clauses, variables, findings).run();
}

Findings verify_encoding(const Encoding& encoding, int max_n) {
  Encoder encoder(encoding);
  Findings findings;
  for (int n = 0; n <= max_n && findings.fault.empty(); ++n) {
    for (const bool guarded : {false, true}) {
      // Up to n + 1, and down to one below the lower bound, to take in the impossible ones.
      for (int least = 0; least <= n + 1; ++least) {
        for (int most = least - 1; most <= n; ++most) {
          const Shape shape{n, least, most, guarded};
          if (encoder.accepts(shape)) verify_shape(encoder, shape, findings);
        }
      }
    }
  }
  return findings;
}

}  // namespace amk
