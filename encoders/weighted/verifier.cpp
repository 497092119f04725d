#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/cardinality/propagator.hpp>
#include <amk/encoders/weighted/verifier.hpp>
#include <amk/problems/random.hpp>

#include <array>

namespace amk {
namespace {

/// An assignment: bit v-1 is the value of variable v.
using Bits = std::uint32_t;

Lit literal_in(Bits bits, int variable) {
  return Lit((bits >> (variable - 1) & 1) != 0 ? variable : -variable);
}

std::vector<Bits> solutions_of(const Model& model) {
  std::vector<Bits> solutions;
  Assignment values(model.variables);
  for (Bits bits = 0; bits < Bits{1} << model.variables; ++bits) {
    for (int variable = 1; variable <= model.variables; ++variable) {
      values.make_true(literal_in(bits, variable));
    }
    if (!find_violation(model, values)) solutions.push_back(bits);
  }
  return solutions;
}

std::string spell(Lit lit) {
  return (lit.negative() ? "~x" : "x") + std::to_string(lit.var().number());
}

std::string spell(const Model& model) {
  std::string text;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const auto [terms, least, most, guard] = model.weighted[index];
    if (least != -WeightedConstraint::unbounded) text += std::to_string(least) + " <= ";
    for (const auto [weight, lit] : terms) {
      text += (weight < 0 ? "" : "+") + std::to_string(weight) + " " + spell(lit) + " ";
    }
    if (most != WeightedConstraint::unbounded) text += "<= " + std::to_string(most) + " ";
    if (guard) text += "if " + spell(*guard) + " ";
  }
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Constraint constraint = model.constraints[index];
    text += "with " + to_string(Shape::of(constraint)) + ", ";
    for (const Lit lit : constraint.literals) text += spell(lit) + " ";
  }
  return text.substr(0, text.size() - 1);
}

/// Assigns the variables in turn, and keeps the solutions that agree.
class Comparison {
 public:
  Comparison(const Model& model, const ClauseStore& clauses, int variables, Findings& findings)
      : model_(model), propagator_(clauses, variables), findings_(findings) {}

  void full_assignments(int variable, const std::vector<Bits>& solutions) {
    if (variable <= model_.variables) {
      return branch(variable, solutions, &Comparison::full_assignments);
    }
    ++findings_.assignments;
    if (!findings_.fault.empty() || propagator_.satisfiable() != solutions.empty()) return;
    findings_.fault = example(solutions.empty() ? "are satisfiable, though the model is broken"
                                                : "are unsatisfiable, though the model holds");
  }

  void partial_assignments(int variable, const std::vector<Bits>& solutions) {
    if (propagator_.in_conflict() || findings_.strength == Strength::weak) return;
    if (variable > model_.variables) return check_forced(solutions);
    partial_assignments(variable + 1, solutions);
    branch(variable, solutions, &Comparison::partial_assignments);
  }

 private:
  void branch(int variable, const std::vector<Bits>& solutions, auto go_on) {
    for (const Lit lit : {Lit(variable), Lit(-variable)}) {
      std::vector<Bits> agreeing = solutions;
      std::erase_if(agreeing, [&](Bits bits) { return literal_in(bits, variable) != lit; });
      assumed_.push_back(lit);
      propagator_.assume(lit);
      (this->*go_on)(variable + 1, agreeing);
      propagator_.retract();
      assumed_.pop_back();
    }
  }

  void check_forced(const std::vector<Bits>& solutions) {
    ++findings_.assignments;
    if (solutions.empty()) return weaken(Strength::weak, "find no conflict");
    for (int variable = 1; variable <= model_.variables; ++variable) {
      const Lit lit = literal_in(solutions.front(), variable);
      const auto has_lit = [&](Bits bits) { return literal_in(bits, variable) == lit; };
      if (!propagator_.is_true(lit) && std::ranges::all_of(solutions, has_lit)) {
        return weaken(Strength::detects_conflicts, "do not propagate " + spell(lit));
      }
    }
  }

  void weaken(Strength strength, std::string_view what) {
    if (strength >= findings_.strength) return;
    findings_.strength = strength;
    findings_.weakness = example(what);
  }

  std::string example(std::string_view what) const {
    std::string text = spell(model_) + ": given";
    for (const Lit lit : assumed_) text += " " + spell(lit);
    return text.append(assumed_.empty() ? " nothing" : "").append(", the clauses ").append(what);
  }

  const Model& model_;
  Propagator propagator_;
  Findings& findings_;
  std::vector<Lit> assumed_;
};

/// A constraint on 1..n whose bounds are sums that occur, so that being off by one would show.
Model random_model(int n, Random& random) {
  constexpr std::array<std::size_t, 4> ranges{4, 12, 100, 1000};
  const std::size_t range = ranges[random.below(ranges.size())];
  const auto coin = [&] { return random.below(2) == 0; };
  const bool mixed_signs = coin();
  std::vector<WeightedLit> terms;
  std::array<Weight, 2> sums{};
  for (const Lit lit : first_variables(n)) {
    const auto weight = static_cast<Weight>(1 + random.below(range));
    terms.push_back({mixed_signs && coin() ? -weight : weight, lit});
    for (Weight& sum : sums) sum += coin() ? terms.back().weight : 0;
  }
  std::ranges::sort(sums);
  const std::array kinds{sum_at_most(sums[0], terms), sum_at_least(sums[1], terms),
                         sum_exactly(sums[0], terms), WeightedConstraint{terms, sums[0], sums[1]}};
  const WeightedConstraint constraint = kinds[random.below(kinds.size())];

  Model model;
  model.variables = n;
  model.weighted.add(coin() ? constraint : constraint.only_if(Var(++model.variables)));
  if (n >= 4 && random.below(3) == 0) {
    const std::vector<Lit> group = first_variables(n / 2);
    model.constraints.add(between(coin() ? 1 : 0, 1, group));
  }
  return model;
}

void verify_model(ModelEncoder& encoder, const Model& model, Findings& findings) {
  const FormulaSize predicted = encoder.size(model);
  ClauseStore clauses;
  const int variables = encoder.encode(model, clauses);
  const FormulaSize built{static_cast<std::uint64_t>(variables - model.variables),
                          clauses.clauses(), clauses.literals()};
  if (built != predicted) {
    findings.fault = spell(model) + ": the formula does not have the predicted size";
  }
  verify_meaning(model, clauses, variables, findings);

  const WeightedConstraint whole = model.weighted[0];
  for (WeightedConstraint half :
       {sum_at_most(whole.at_most, whole.terms), sum_at_least(whole.at_least, whole.terms)}) {
    if (half.at_least == -WeightedConstraint::unbounded &&
        half.at_most == WeightedConstraint::unbounded) {
      continue;
    }
    half.guard = whole.guard;
    Model claim;
    claim.variables = model.variables;
    claim.weighted.add(half);
    verify_propagation(claim, clauses, variables, findings);
  }
}

}  // namespace

void verify_meaning(const Model& model, const ClauseStore& clauses, int variables,
                    Findings& findings) {
  ++findings.formulas;
  Comparison(model, clauses, variables, findings).full_assignments(1, solutions_of(model));
}

void verify_propagation(const Model& claim, const ClauseStore& clauses, int variables,
                        Findings& findings) {
  Comparison(claim, clauses, variables, findings).partial_assignments(1, solutions_of(claim));
}

Findings verify_encoding(const WeightedEncoding& encoding, int max_n) {
  constexpr int models_for_each_n = 24;
  ModelEncoder encoder(default_encoding(), nullptr, &encoding);
  Random random(1);
  Findings findings;
  for (int n = 1; n <= max_n; ++n) {
    for (int round = 0; round < models_for_each_n && findings.fault.empty(); ++round) {
      verify_model(encoder, random_model(n, random), findings);
    }
  }
  return findings;
}

}  // namespace amk
