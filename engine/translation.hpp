#pragma once

#include <amk/encoders/integer/boolean_model.hpp>
#include <amk/engine/plan.hpp>
#include <amk/problems/flat_model.hpp>
#include <amk/problems/packed_model.hpp>
#include <amk/search/observed_solver.hpp>

#include <map>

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
  /// The same for flat rows of its own, with no facts. Their helpers follow their variables.
  void load_rows(const Model& rows, ObservedSolver& solver) const;
  /// Writes it under the stated model's numbers, up to highest_variable().
  void write(const Plan& plan, ClauseSink& sink) const;
  int highest_variable(const Plan& plan) const;

  /// model() as it is for FlatModel::Use::optimize.
  Model model_to_optimize() const;

  /// A stated literal in the formula, unless that lacks its variable.
  std::optional<Lit> find(Lit stated) const;
  /// The same, with a new variable if need be.
  Lit place(Lit stated, VariablePool& pool);
  /// Those of the formula's literals that give a stated integer this value.
  std::vector<Lit> literals_for(Int x, Value value) const;
  /// Borrows a later state of the stated model in its place, and returns what that adds: flat rows
  /// under the formula's numbers, with an objective if that is new. The formula has so many
  /// `variables`. After none, all must be translated anew.
  std::optional<Model> grow(const Model& later, int variables);

  const Model& stated() const { return *stated_; }
  /// A solution of the formula as one of the stated model. Throws WrongAnswer unless it is one.
  Assignment restore(const Assignment& values) const;

 private:
  void tell(const Fact& fact) const;
  void forget_facts() const;
  /// Integers that come with grow() have the formula's numbers from the start.
  bool packs_integers() const { return packed_ && !first_.integers.empty(); }

  const Model& first_;
  const Model* stated_ = &first_;
  const Policy& policy_;
  const Context& context_;
  BooleanModel booleans_;
  FlatModel flat_;
  std::optional<PackedModel> packed_;
  std::optional<Model> ordered_;
  mutable Proof::Id step_before_passes_ = 0;
  /// What place() has added to the formula, by stated number.
  std::map<int, Var> placed_;
};

}  // namespace amk
