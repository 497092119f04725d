#include <amk/problems/opb_writer.hpp>

#include <string>

namespace amk {
namespace {

std::string opb_literal(Lit lit) {
  return (lit.negative() ? "~x" : "x") + std::to_string(lit.var().number());
}

std::string opb_number(Weight number) { return (number < 0 ? "" : "+") + std::to_string(number); }

std::string opb_sum(std::span<const WeightedLit> terms, int sign = 1) {
  std::string text;
  for (const auto [weight, literal] : terms) {
    text += opb_number(sign * weight) + " " + opb_literal(literal) + " ";
  }
  return text;
}

/// The header counts the constraints, so they are gathered first.
struct OpbConstraints {
  std::string text;
  std::size_t count = 0;

  void add(const WeightedConstraint& constraint) {
    const auto state = [&](const char* relation, Weight bound) {
      if (constraint.guard) text += opb_literal(*constraint.guard) + " ==> ";
      text += opb_sum(constraint.terms) + relation + std::to_string(bound) + " ;\n";
      ++count;
    };
    if (constraint.at_least == constraint.at_most) return state("= ", constraint.at_most);
    if (constraint.at_least > -WeightedConstraint::unbounded) state(">= ", constraint.at_least);
    if (constraint.at_most < WeightedConstraint::unbounded) state("<= ", constraint.at_most);
  }

  void add(const Constraint& constraint) {
    std::vector<WeightedLit> terms;
    for (const Lit lit : constraint.literals) terms.push_back({1, lit});
    const bool has_floor = constraint.at_least > 0 || constraint.at_most == 0;
    add({terms, has_floor ? constraint.at_least : -WeightedConstraint::unbounded,
         constraint.at_most, constraint.guard});
  }
};

}  // namespace

void write_opb(std::FILE* file, const Model& model) {
  OpbConstraints constraints;
  model.clauses.for_each_clause([&](std::span<const std::int32_t> words) {
    const std::vector<Lit> clause(words.begin(), words.end());
    constraints.add(at_least(1, clause));
  });
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    constraints.add(model.constraints[index]);
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    constraints.add(model.weighted[index]);
  }
  std::string objective;
  if (const auto& goal = model.objective) {
    objective =
        goal->maximize ? "max: " + opb_sum(goal->terms, -1) : "min: " + opb_sum(goal->terms);
    objective += (goal->best_cost == 0 ? "" : opb_number(goal->best_cost) + " ") + ";\n";
    if (goal->max_penalty) constraints.add(sum_at_most(*goal->max_penalty, goal->terms));
  }
  std::fprintf(file, "* #variable= %d #constraint= %zu\n", model.variables, constraints.count);
  std::fputs(objective.c_str(), file);
  std::fputs(constraints.text.c_str(), file);
}

}  // namespace amk
