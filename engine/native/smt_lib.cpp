#include <amk/cnf/errors.hpp>
#include <amk/engine/native/smt_lib.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/integer/tighten.hpp>
#include <amk/problems/unit_weights.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace amk {
namespace {

template <class Range, class Text>
std::string joined(const Range& items, Text text) {
  std::string all;
  for (const auto& item : items) all.append(" ").append(text(item));
  return all;
}

std::string smt_literal(Lit literal) {
  return fmt::format(fmt::runtime(literal.negative() ? "(not v{})" : "v{}"),
                     literal.var().number());
}

/// SMT-LIB has no negative numerals.
std::string smt_number(Wide number) {
  return number < 0 ? fmt::format("(- {})", -number) : fmt::format("{}", number);
}

std::string smt_sum(std::span<const IntTerm> terms) {
  return "(+ 0 0" +
         joined(terms,
                [](IntTerm term) {
                  return fmt::format("(* {} x{})", smt_number(term.coefficient),
                                     index_of(term.variable));
                }) +
         ")";
}

std::string smt_weights(std::span<const WeightedLit> terms) {
  std::string sum = terms.empty() ? "(+ 0 0" : "(+ 0";
  for (const auto [weight, literal] : terms) {
    sum += fmt::format(" (ite {} {} 0)", smt_literal(literal), smt_number(weight));
  }
  return sum + ")";
}

struct RowWriter {
  const IntegerModel& model;

  /// A constant stands as its number, which keeps a product with it linear.
  std::string term(Int x) const {
    const Domain& domain = model[x].domain;
    return domain.size() == 1 ? smt_number(domain.min()) : fmt::format("x{}", index_of(x));
  }
  std::string end_of(Task task) const {
    return fmt::format("(+ {} {})", term(task.start), term(task.duration));
  }
  std::string not_negative(Int x) const { return fmt::format("(>= {} 0)", term(x)); }

  static std::string within(const std::string& x, const Domain& domain) {
    return "(or false" +
           joined(domain.intervals(),
                  [&](Domain::Interval range) {
                    return fmt::format("(<= {} {} {})", smt_number(std::max(range.low, -max_value)),
                                       x, smt_number(std::min(range.high, max_value)));
                  }) +
           ")";
  }
  static std::string under(const std::optional<Condition>& condition, const std::string& fact) {
    if (!condition) return fact;
    return fmt::format("({} {} {})", condition->both_ways ? "=" : "=>",
                       smt_literal(condition->literal), fact);
  }

  std::string operator()(const LinearRow& row) const {
    constexpr std::array signs{"<", "<=", "=", ">=", ">", "distinct"};
    return under(row.condition,
                 fmt::format("({} {} {})", signs.at(static_cast<std::size_t>(row.relation)),
                             smt_sum(row.terms), smt_number(row.bound)));
  }

  std::string operator()(const MemberRow& row) const {
    return under(row.condition, within(term(row.variable), row.values));
  }

  std::string operator()(const AllDifferentRow& row) const {
    if (row.variables.size() < 2) return "true";
    return "(distinct" + joined(row.variables, [&](Int x) { return term(x); }) + ")";
  }

  std::string operator()(const ElementRow& row) const {
    Wide index = row.first_index;
    return "(or false" +
           joined(row.array,
                  [&](Int entry) {
                    return fmt::format("(and (= {} {}) (= {} {}))", term(row.index),
                                       smt_number(index++), term(entry), term(row.result));
                  }) +
           ")";
  }

  std::string operator()(const TableRow& row) const {
    std::string text = "(or false";
    for (auto value = row.tuples.begin(); value != row.tuples.end();) {
      text +=
          " (and true" +
          joined(row.variables,
                 [&](Int x) { return fmt::format("(= {} {})", term(x), smt_number(*value++)); }) +
          ")";
    }
    return text + ")";
  }

  std::string operator()(const OperationRow& row) const {
    const std::string x = term(row.operands.front());
    const std::string y = term(row.operands.back());
    const std::string z = term(row.result);
    const auto each = [&](const char* sign) {
      return joined(row.operands,
                    [&](Int a) { return fmt::format("({} {} {})", sign, z, term(a)); });
    };
    switch (row.operation) {
      case Operation::minimum:
      case Operation::maximum:
        return fmt::format("(and{} (or false{}))",
                           each(row.operation == Operation::minimum ? "<=" : ">="), each("="));
      case Operation::absolute:
        return fmt::format("(= {0} (ite (< {1} 0) (- {1}) {1}))", z, x);
      case Operation::product:
        return fmt::format("(= {} (* {} {}))", z, x, y);
      case Operation::power:
        throw InputError("Native has no power of integers; choose another --encoding");
      default:
        // SMT-LIB's remainder is never negative, which agrees with ours where the dividend is not.
        return fmt::format(
            "(and (distinct {2} 0) (= {0} (ite (< {1} 0) (- ({3} (- {1}) {2})) ({3} {1} {2}))))", z,
            x, y, row.operation == Operation::quotient ? "div" : "mod");
    }
  }

  std::string operator()(const DisjunctiveRow& row) const {
    std::string text = "(and true";
    for (std::size_t second = 0; second < row.tasks.size(); ++second) {
      const Task b = row.tasks[second];
      text += " " + not_negative(b.duration);
      text += joined(std::span(row.tasks).first(second), [&](Task a) {
        return fmt::format(
            "(or (<= {} {}) (<= {} {}){})", end_of(a), term(b.start), end_of(b), term(a.start),
            row.strict ? ""
                       : fmt::format(" (= {} 0) (= {} 0)", term(a.duration), term(b.duration)));
      });
    }
    return text + ")";
  }

  std::string operator()(const CumulativeRow& row) const {
    std::string text = "(and true " + not_negative(row.capacity);
    text += joined(row.demands, [&](Int demand) { return not_negative(demand); });
    for (const Task now : row.tasks) {
      auto demand = row.demands.begin();
      const std::string load = joined(row.tasks, [&](Task task) {
        return fmt::format("(ite (and (<= {0} {1}) (< {1} {2})) {3} 0)", term(task.start),
                           term(now.start), end_of(task), term(*demand++));
      });
      text +=
          fmt::format(" {} (<= (+ 0{}) {})", not_negative(now.duration), load, term(row.capacity));
    }
    return text + ")";
  }
};

bool is_linear(const IntegerModel& model) {
  return std::ranges::none_of(model.rows, [](const IntegerRow& row) {
    const auto* const operation = std::get_if<OperationRow>(&row.rule);
    return operation != nullptr && operation->operation >= Operation::product;
  });
}

std::string smt_integers(const IntegerModel& model) {
  std::string text;
  for (std::size_t index = 0; index < model.variables.size(); ++index) {
    const auto& [domain, name, literal] = model.variables[index];
    const std::string x = fmt::format("x{}", index);
    text += fmt::format("(declare-const {} Int){}\n(assert {})\n", x,
                        name.empty() ? "" : " ; " + name, RowWriter::within(x, domain));
    if (literal) text += fmt::format("(assert (= {} (ite {} 1 0)))\n", x, smt_literal(*literal));
  }
  for (const IntegerRow& row : model.rows) {
    text += "(assert " + std::visit(RowWriter{model}, row.rule) + ")\n";
  }
  return text;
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
                      smt_number(Wide{objective->best_cost} + goal.constant),
                      smt_weights(objective->terms));
  const char* const penalty = objective->maximize ? "(- cost)" : "cost";
  if (model.top) text += fmt::format("(assert (< {} {}))\n", penalty, smt_number(*model.top));
  if (!model.bound) return text;
  return text + fmt::format("(assert ({} cost {}))\n",
                            objective->maximize ? ">=" : "<=", smt_number(*model.bound));
}

std::string smt_script(const Model& model) {
  return fmt::format(
      "(set-option :produce-models true)\n(set-logic {})\n{}(check-sat)\n(get-model)\n",
      is_linear(model.integers) ? "QF_LIA" : "QF_NIA", smt_assertions(model));
}

}  // namespace amk
