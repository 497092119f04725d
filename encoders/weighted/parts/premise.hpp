#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/weighted_constraint.hpp>

namespace amk {

class AtMostOneGroups;
class NormalForm;

/// The step of a proof that says what a NormalForm says, where its conditions are true. It follows
/// the form through each change.
class Premise {
 public:
  Premise(Proof& proof, Proof::Id id, std::optional<Lit> guard);

  Proof::Id id() const { return id_; }
  void add(Proof::Id other, Weight times) {
    id_ = proof_->derive(Proof::Sum(id_).add(other, times));
  }
  /// For a form that has only lost terms, or had them saturated one by one.
  void restate(const NormalForm& form);
  void divide(Weight factor) { id_ = proof_->derive(Proof::Sum(id_).divide(factor)); }
  /// One of the group is true, so each may weigh `amount` less.
  void lower(std::span<const WeightedLit> exhaustive, Weight amount);
  /// Where the form's groups come from.
  void rely_on(const AtMostOneGroups& groups) { groups_ = &groups; }
  /// Before NormalForm saturates groups of several terms.
  void saturate(const NormalForm& form, Weight excess);

  void add_condition(Lit condition) { conditions_.push_back(condition); }
  /// Defines a new variable as all the conditions together, and puts it in their place.
  void join_conditions(Lit all, const NormalForm& form);
  /// Derives "at most k of the terms", as a cardinality encoder will look for it.
  void count(const NormalForm& form, std::int64_t k) const;

 private:
  Inequality conditional(const Inequality& inequality) const;

  Proof* proof_;
  Proof::Id id_;
  const AtMostOneGroups* groups_ = nullptr;
  std::vector<Lit> conditions_;
};

}  // namespace amk
