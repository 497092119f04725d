#pragma once

#include <amk/encoders/cardinality/constraint_encoder.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/problems/model.hpp>

#include <vector>

namespace amk {

namespace weighted {
class Tally;
}

/// How each constraint of one model is written.
struct ModelPlan {
  /// For each cardinality constraint.
  std::vector<CounterPlan> counters;
  /// For each weighted one. Null where it turns out to be clauses or a cardinality constraint.
  std::vector<const WeightedEncoding*> sums;
  /// What all of those were told to take, or null if each was free to choose.
  const WeightedEncoding* named_for_sums = nullptr;
  /// Exact, with the model's own clauses.
  FormulaSize size;
  /// To size the weighted constraints is to write them, so the clauses are kept if they are few.
  /// Their new variables start right above the model's.
  std::shared_ptr<const weighted::Tally> sum_clauses;
  std::uint64_t sum_variables = 0;
};

/// Encodes a model's plain rows. Their variables keep their numbers; an objective is left aside.
class ModelEncoder {
 public:
  /// `at_most_one`, if given, takes the constraints that an at-most-one encoding could. Without
  /// `weighted`, an encoding is chosen for each weighted constraint, and all get adders if that is
  /// the way to stay within `max_literals`.
  explicit ModelEncoder(const Encoding& encoding, const Encoding* at_most_one = nullptr,
                        const WeightedEncoding* weighted = nullptr,
                        std::uint64_t max_literals = uncountable)
      : ModelEncoder(ConstraintEncoder(encoding, at_most_one), weighted, max_literals) {}
  ModelEncoder(ConstraintEncoder counters, const WeightedEncoding* weighted,
               std::uint64_t max_literals)
      : counters_(std::move(counters)), weighted_(weighted), max_literals_(max_literals) {}

  bool accepts(const Model& model) const;
  /// Throws TooLarge if the weighted constraints take the formula past `max_literals`.
  ModelPlan plan(const Model& model);
  /// The plan must be that of the model as it stands. Returns the highest variable. If the sink has
  /// a proof, that must hold the model's clauses and each side of its rows.
  int encode(const Model& model, const ModelPlan& plan, ClauseSink& sink);

  /// Each of these plans first. Given `max_literals`, the size is `oversized` where plan() throws.
  FormulaSize size(const Model& model);
  int encode(const Model& model, ClauseSink& sink) { return encode(model, plan(model), sink); }

 private:
  std::vector<const WeightedEncoding*> write_sums(const Model& model, const WeightedEncoding* named,
                                                  VariablePool& pool, ClauseSink& sink) const;
  void plan_sums(const Model& model, const WeightedEncoding* named, ModelPlan& plan) const;

  ConstraintEncoder counters_;
  const WeightedEncoding* weighted_;
  std::uint64_t max_literals_;
};

}  // namespace amk
