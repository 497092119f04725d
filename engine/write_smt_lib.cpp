#include <amk/engine/formula.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

std::string smt_literal(Lit literal) {
  return fmt::format(fmt::runtime(literal.negative() ? "(not v{})" : "v{}"),
                     literal.var().number());
}

/// SMT-LIB has no negative numerals.
std::string smt_number(Weight number) {
  return number < 0 ? fmt::format("(- {})", std::to_string(number).substr(1))
                    : std::to_string(number);
}

void assert_sum(std::FILE* file, const WeightedConstraint& constraint) {
  std::string sum = constraint.terms.empty() ? "(+ 0 0" : "(+ 0";
  for (const auto [weight, literal] : constraint.terms) {
    sum += fmt::format(" (ite {} {} 0)", smt_literal(literal), smt_number(weight));
  }
  const bool has_lower = constraint.at_least > -WeightedConstraint::unbounded;
  const bool has_upper = constraint.at_most < WeightedConstraint::unbounded;
  if (!has_lower && !has_upper) return;
  const std::string fact =
      fmt::format("(<= {}{}){})", has_lower ? smt_number(constraint.at_least) + " " : "", sum,
                  has_upper ? " " + smt_number(constraint.at_most) : "");
  fmt::print(
      file, "(assert {})\n",
      constraint.guard ? fmt::format("(=> {} {})", smt_literal(*constraint.guard), fact) : fact);
}

}  // namespace

void write_smt_lib(std::FILE* file, const Model& model) {
  fmt::print(file, "(set-option :produce-models true)\n(set-logic QF_LIA)\n");
  for (std::size_t index = 0; std::cmp_less(index, model.variables); ++index) {
    const bool is_named = index < model.names.size() && !model.names[index].empty();
    fmt::print(file, "(declare-const v{} Bool){}\n", index + 1,
               is_named ? " ; " + model.names[index] : "");
  }
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    std::string literals = clause.empty() ? " false" : "";
    for (const std::int32_t word : clause) literals += " " + smt_literal(Lit(word));
    fmt::print(file, "(assert (or false{}))\n", literals);
  });
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const auto [literals, at_least, at_most, guard] = model.constraints[index];
    std::vector<WeightedLit> terms;
    for (const Lit literal : literals) terms.push_back({1, literal});
    assert_sum(file,
               {terms, at_least > 0 ? at_least : -WeightedConstraint::unbounded, at_most, guard});
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    assert_sum(file, model.weighted[index]);
  fmt::print(file, "(check-sat)\n(get-model)\n");
}

}  // namespace amk
