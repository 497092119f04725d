#include <amk/engine/formula.hpp>
#include <amk/engine/native/integer_terms.hpp>
#include <amk/engine/translation.hpp>
#include <amk/problems/integer/tighten.hpp>
#include <amk/problems/unit_weights.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

std::string smt_weights(std::span<const WeightedLit> terms) {
  std::string sum = terms.empty() ? "(+ 0 0" : "(+ 0";
  for (const auto [weight, literal] : terms) {
    sum += fmt::format(" (ite {} {} 0)", smt_literal(literal), smt_number(weight));
  }
  return sum + ")";
}

void assert_sum(std::string& text, const WeightedConstraint& constraint) {
  const bool has_lower = constraint.at_least > -WeightedConstraint::unbounded;
  const bool has_upper = constraint.at_most < WeightedConstraint::unbounded;
  if (!has_lower && !has_upper) return;
  const std::string fact = fmt::format(
      "(<= {}{}{})", has_lower ? smt_number(constraint.at_least) + " " : "",
      smt_weights(constraint.terms), has_upper ? " " + smt_number(constraint.at_most) : "");
  text += fmt::format(
      "(assert {})\n",
      constraint.guard ? fmt::format("(=> {} {})", smt_literal(*constraint.guard), fact) : fact);
}

std::string boolean_assertions(const Model& model) {
  std::string text;
  for (std::size_t index = 0; std::cmp_less(index, model.variables); ++index) {
    const bool is_named = index < model.names.size() && !model.names[index].empty();
    text += fmt::format("(declare-const v{} Bool){}\n", index + 1,
                        is_named ? " ; " + model.names[index] : "");
  }
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    std::string literals = clause.empty() ? " false" : "";
    for (const std::int32_t word : clause) literals += " " + smt_literal(Lit(word));
    text += fmt::format("(assert (or false{}))\n", literals);
  });
  for (const auto [literals, at_least, at_most, guard] : model.constraints) {
    std::vector<WeightedLit> terms;
    assert_sum(text, {with_unit_weights(literals, terms),
                      at_least > 0 ? at_least : -WeightedConstraint::unbounded, at_most, guard});
  }
  for (const WeightedConstraint row : model.weighted) assert_sum(text, row);
  return text;
}

}  // namespace

std::string smt_assertions(const Model& model) {
  if (model.integers.empty()) return boolean_assertions(model);
  Model booleans = model;
  booleans.top = booleans.bound = std::nullopt;
  // Only for its refusal of a variable without bounds: Z3 gets the domains as they were stated.
  tighten(booleans.integers);
  const FlatModel flat(booleans, FlatModel::Use::optimize);
  std::string text = boolean_assertions(flat.model()) + smt_integers(model.integers);
  const std::optional<Objective>& objective = flat.model().objective;
  if (!objective) return text;
  const IntegerObjective goal = model.integers.objective.value_or(IntegerObjective());
  text += fmt::format("(declare-const cost Int)\n(assert (= cost (+ {} ({} {} {}))))\n",
                      smt_sum(goal.terms), objective->maximize ? '-' : '+',
                      smt_number(WideValue{objective->best_cost} + goal.constant),
                      smt_weights(objective->terms));
  const char* const penalty = objective->maximize ? "(- cost)" : "cost";
  if (model.top) text += fmt::format("(assert (< {} {}))\n", penalty, smt_number(*model.top));
  if (!model.bound) return text;
  return text + fmt::format("(assert ({} cost {}))\n",
                            objective->maximize ? ">=" : "<=", smt_number(*model.bound));
}

void write_smt_lib(std::FILE* file, const Model& model, const Policy& policy) {
  const Context context;
  const std::string assertions =
      smt_assertions(model.integers.empty()
                         ? Translation(model, FlatModel::Use::solve, false, policy, context).model()
                         : model);
  fmt::print(file,
             "(set-option :produce-models true)\n(set-logic {})\n{}(check-sat)\n(get-model)\n",
             is_linear(model.integers) ? "QF_LIA" : "QF_NIA", assertions);
}

}  // namespace amk
