#include <amk/encoders/cardinality/assignment_walk.hpp>
#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/weighted/verifier.hpp>
#include <amk/problems/random.hpp>

#include <array>
#include <bit>

namespace amk {
namespace {

std::string spell(Lit lit) {
  return (lit.negative() ? "~x" : "x") + std::to_string(lit.var().number());
}

std::string spell(const Model& model) {
  std::string text;
  for (const auto [terms, least, most, guard] : model.weighted) {
    if (least != -WeightedConstraint::unbounded) text += std::to_string(least) + " <= ";
    for (const auto [weight, lit] : terms) {
      text += (weight < 0 ? "" : "+") + std::to_string(weight) + " " + spell(lit) + " ";
    }
    if (most != WeightedConstraint::unbounded) text += "<= " + std::to_string(most) + " ";
    if (guard) text += "if " + spell(*guard) + " ";
  }
  for (const Constraint constraint : model.constraints) {
    text += "with " + to_string(Shape::of(constraint)) + ", ";
    for (const Lit lit : constraint.literals) text += spell(lit) + " ";
  }
  return text.substr(0, text.size() - 1);
}

/// What the check of answers says of each assignment.
class ModelDefinition {
 public:
  explicit ModelDefinition(const Model& model) : model_(model) {
    Assignment values(model.variables);
    for (VariableBits trues = 0; trues < VariableBits{1} << model.variables; ++trues) {
      for (int number = 1; number <= model.variables; ++number) {
        values.make_true(Lit((trues >> (number - 1) & 1) != 0 ? number : -number));
      }
      holds_.push_back(!find_violation(model, values));
    }
  }

  int variables() const { return model_.variables; }
  std::string text() const { return spell(model_); }
  static std::string name(Lit lit) { return spell(lit); }

  bool possible(VariableBits trues, VariableBits falses) {
    const VariableBits open = VariableBits{1} << std::countr_one(trues | falses);
    if (open == holds_.size()) return holds_[trues];
    known_.resize(holds_.size() * holds_.size());
    std::optional<bool>& known = known_[trues * holds_.size() + falses];
    if (!known) known = possible(trues | open, falses) || possible(trues, falses | open);
    return *known;
  }

 private:
  const Model& model_;
  std::vector<bool> holds_;
  std::vector<std::optional<bool>> known_;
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
  AssignmentWalk(ModelDefinition(model), Checks::meaning, clauses, variables, findings).run();
}

void verify_propagation(const Model& claim, const ClauseStore& clauses, int variables,
                        Findings& findings) {
  AssignmentWalk(ModelDefinition(claim), Checks::propagation, clauses, variables, findings).run();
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
