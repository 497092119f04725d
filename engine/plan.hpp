#pragma once

#include <amk/engine/policy.hpp>
#include <amk/search/context.hpp>
#include <amk/simplify/fact.hpp>

namespace amk {

/// Every choice that goes into a formula. To encode it takes no further decision.
struct Plan {
  /// A bound on a sum that is added up along a tree.
  struct Tree {
    SumTree sum;
    Weight at_most;
    const WeightedEncoding* encoding;
  };

  /// The rows as they are written: the flat model itself, unless facts or Auto's orders change it.
  std::shared_ptr<const Model> model;
  ModelPlan rows;
  std::vector<Tree> trees;
  /// Exact. New variables are counted from those of the flat model.
  FormulaSize size;
  /// Why Auto chose so, in words.
  std::vector<std::string> reasons;
  /// It remembers its work on each shape of constraint, which encoding would only repeat.
  std::shared_ptr<ModelEncoder> encoder;
};

/// Follows the policy where it names an encoding, and Auto's rules where it does not. It borrows
/// the flat model. Throws TooLarge as ModelEncoder::plan() does.
Plan make_plan(const Model& model, const Facts& facts, const Policy& policy,
               const Context& context);

/// Writes clauses with exactly the flat model's solutions. Returns the highest variable.
int encode(const Plan& plan, ClauseSink& sink);

/// A line for each encoding that is used, and for each reason.
std::vector<std::string> describe(const Plan& plan);

}  // namespace amk
