#include <amk/problems/inequalities.hpp>
#include <amk/simplify/fact.hpp>

#include <algorithm>

namespace amk {

namespace {

std::span<const Lit> fixed_literals(const Facts& facts) {
  const auto* const fixed = find_claim<Fact::Fixed>(facts);
  return fixed != nullptr ? fixed->true_literals : std::span<const Lit>();
}

void certify_shorter(Proof& proof, const Inequality& held, const Inequality& shorter,
                     std::span<const Lit> fixed) {
  if (shorter.normalized().degree <= 0) return;
  const Proof::Id before = proof.latest();
  Proof::Sum sum(proof.recall(held));
  for (const auto [weight, literal] : held.normalized().terms) {
    if (std::ranges::binary_search(fixed, ~literal))
      sum.add(proof.propagated(std::array{~literal}), weight);
  }
  const Proof::Id stronger = proof.derive(sum);
  proof.implied(shorter, stronger);
  proof.erase_between(before, stronger);
}

template <class AnyConstraint>
void certify_shorter(Proof* proof, const AnyConstraint& held, const AnyConstraint& shorter,
                     std::span<const Lit> fixed) {
  if (proof == nullptr) return;
  certify_shorter(*proof, at_least_side(held), at_least_side(shorter), fixed);
  certify_shorter(*proof, at_most_side(held), at_most_side(shorter), fixed);
}

Constraint without_fixed(const Constraint& whole, std::span<const Lit> fixed, Proof* proof,
                         std::vector<Lit>& storage) {
  Constraint constraint = whole;
  storage.clear();
  for (const Lit literal : constraint.literals) {
    if (std::ranges::binary_search(fixed, literal)) {
      constraint.at_least -= constraint.at_least > 0 ? 1 : 0;
      constraint.at_most -= constraint.at_most >= 0 ? 1 : 0;
    } else if (!std::ranges::binary_search(fixed, ~literal)) {
      storage.push_back(literal);
    }
  }
  constraint.literals = storage;
  if (storage.size() < whole.literals.size()) certify_shorter(proof, whole, constraint, fixed);
  return constraint;
}

}  // namespace

WeightedConstraint without_fixed(const WeightedConstraint& constraint, const Facts& facts,
                                 Proof* proof, std::vector<WeightedLit>& storage) {
  const std::span<const Lit> fixed = fixed_literals(facts);
  if (fixed.empty()) return constraint;
  storage.clear();
  Wide constant = 0;
  for (const WeightedLit& term : constraint.terms) {
    if (std::ranges::binary_search(fixed, term.literal)) {
      constant += term.weight;
    } else if (!std::ranges::binary_search(fixed, ~term.literal)) {
      storage.push_back(term);
    }
  }
  const auto lowered = [&](Weight bound) {
    constexpr Wide most = WeightedConstraint::unbounded;
    return static_cast<Weight>(std::clamp(bound - constant, -most, most));
  };
  const WeightedConstraint shorter{storage, lowered(constraint.at_least),
                                   lowered(constraint.at_most), constraint.guard};
  if (storage.size() < constraint.terms.size()) certify_shorter(proof, constraint, shorter, fixed);
  return shorter;
}

Model with_facts(const Model& model, const Facts& facts, Proof* proof, std::vector<Row> left_out) {
  Model result;
  result.variables = model.variables;
  if (find_claim<Fact::NoSolution>(facts) != nullptr) {
    result.clauses.add();
    return result;
  }
  result.clauses = model.clauses;
  for (const Fact& fact : facts) {
    if (const auto* const fixed = std::get_if<Fact::Fixed>(&fact.claim)) {
      for (const Lit literal : fixed->true_literals) result.clauses.add(literal);
    } else if (const auto* const sum = std::get_if<Fact::ImpliedSum>(&fact.claim)) {
      result.weighted.add(sum_at_most(sum->at_most, sum->terms));
    } else if (const auto* const rewritten = std::get_if<Fact::Rewritten>(&fact.claim)) {
      result.clauses.add_clauses(rewritten->clauses.words());
      result.variables = rewritten->variables;
      left_out.push_back(rewritten->row);
    }
  }
  std::vector<Lit> free;
  const auto stays = [&](Row row) { return std::ranges::count(left_out, row) == 0; };
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    if (stays({Row::Kind::constraint, index}))
      result.constraints.add(
          without_fixed(model.constraints[index], fixed_literals(facts), proof, free));
  }
  std::vector<WeightedLit> storage;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    if (stays({Row::Kind::weighted, index}))
      result.weighted.add(without_fixed(model.weighted[index], facts, proof, storage));
  }
  return result;
}

}  // namespace amk
