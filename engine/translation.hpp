#pragma once

#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/engine/plan.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/packed_model.hpp>
#include <amk/search/observed_solver.hpp>

namespace amk {

/// A stated model on its way to clauses, and a solution on its way back. Every command that
/// encodes a model goes through here:
///     Model -> encode integers -> flatten -> simplify -> Facts -> make_plan -> Plan -> encode
class Translation {
 public:
  /// Borrows all three. With `may_pack`, numbers that no row uses may be left out of model().
  /// Throws an InputError if the policy cannot take the model.
  Translation(const Model& stated, FlatModel::Use use, bool may_pack, const Policy& policy,
              const Context& context);

  /// The stated model without integers.
  const BooleanModel& booleans() const { return booleans_; }
  /// Flat, with its literals in the policy's order.
  const Model& model() const;
  /// What the passes learn, if the policy has them run.
  Facts simplify(bool solution_will_do = false) const;
  /// Tells the context the facts and the plan. Throws a LimitError if the formula is past the limit
  /// even without the facts.
  Plan plan(const Facts& facts) const;
  /// Gives a solver the formula, over the variables of model() and new ones.
  void load(const Plan& plan, ObservedSolver& solver) const;
  /// Writes it under the stated model's numbers, up to highest_variable().
  void write(const Plan& plan, ClauseSink& sink) const;
  int highest_variable(const Plan& plan) const;

  /// A solution of model() as one of the stated model. Throws WrongAnswer unless it is one.
  Assignment restore(const Assignment& values) const;

 private:
  void tell(const Fact& fact) const;

  const Model& stated_;
  const Policy& policy_;
  const Context& context_;
  BooleanModel booleans_;
  FlatModel flat_;
  std::optional<PackedModel> packed_;
  std::optional<Model> ordered_;
};

}  // namespace amk
