#include <amk/encoders/weighted/groups.hpp>
#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/inequalities.hpp>

#include <algorithm>
#include <array>

namespace amk {

Premise::Premise(Proof& proof, Proof::Id id, std::optional<Lit> guard) : proof_(&proof), id_(id) {
  if (guard) conditions_.push_back(*guard);
}

Inequality Premise::conditional(const Inequality& inequality) const {
  Inequality result = inequality.normalized();
  for (const Lit condition : conditions_) result.add(std::max<Wide>(result.degree, 0), ~condition);
  return result;
}

void Premise::restate(const NormalForm& form) {
  id_ = proof_->implied(conditional(at_most_side(sum_at_most(form.bound(), form.terms()))), id_);
}

void Premise::lower(std::span<const WeightedLit> exhaustive, Weight amount) {
  if (amount > 0) add(proof_->propagated(literals_of(exhaustive)), amount);
}

/// A group's shortfall from its heaviest weight is a plain sum, once a literal says that none of
/// the group is true. The shortfalls come to `excess`, and so may be saturated.
void Premise::saturate(const NormalForm& form, Weight excess) {
  Proof::Sum there(id_);
  Proof::Sum back;
  Inequality shortfalls{{}, excess};
  for (std::size_t index = 0; index < form.groups(); ++index) {
    const NormalForm::Group group = form.group(index);
    const Weight heaviest = group.heaviest();
    if (group.terms.size() == 1) {
      shortfalls.add(std::min(heaviest, excess), ~group.terms.front().literal);
      continue;
    }
    const Lit none = proof_->fresh();
    const auto [at_most, at_least] = groups_->complete(*proof_, literals_of(group.terms), none);
    there.add(at_least, heaviest);
    back.add(at_most, std::min(heaviest, excess));
    shortfalls.add(std::min(heaviest, excess), none);
    for (const auto [weight, literal] : group.terms)
      shortfalls.add(std::min(heaviest - weight, excess), literal);
  }
  id_ = proof_->derive(back.add(proof_->implied(conditional(shortfalls), proof_->derive(there))));
}

void Premise::join_conditions(Lit all, const NormalForm& form) {
  proof_->define(all, at_least_side(Constraint{conditions_, std::ssize(conditions_)}));
  const Wide degree = at_most_side(sum_at_most(form.bound(), form.terms())).normalized().degree;
  Proof::Sum sum(id_);
  for (const Lit condition : conditions_)
    sum.add(proof_->propagated(std::array{~all, condition}), std::max<Wide>(degree, 0));
  id_ = proof_->derive(sum);
  conditions_ = {all};
  restate(form);
}

/// The k+1 lightest terms are too much. So the heavier ones may weigh as little as the last of
/// those.
void Premise::count(const NormalForm& form, std::int64_t k) const {
  std::vector<WeightedLit> terms(form.terms().begin(), form.terms().end());
  if (k >= std::ssize(terms)) return;
  std::ranges::nth_element(terms, terms.begin() + k, {}, &WeightedLit::weight);
  const Weight last = terms.begin()[k].weight;
  Proof::Sum sum(id_);
  for (const auto [weight, literal] : terms) sum.add(literal, std::max<Weight>(weight - last, 0));
  const Inequality counted = at_most_side(at_most(k, literals_of(terms)));
  proof_->implied(conditional(counted), proof_->derive(sum.divide(last)));
}

}  // namespace amk
