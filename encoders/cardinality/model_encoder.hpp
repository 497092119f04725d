#pragma once

#include <amk/encoders/cardinality/constraint_encoder.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/problems/model.hpp>

#include <vector>

namespace amk {

/// Encodes whole models. Their variables keep their numbers, and an objective is left aside.
class ModelEncoder {
 public:
  /// `at_most_one`, if given, takes the constraints that an at-most-one encoding could. Without
  /// `weighted`, an encoding is chosen for each weighted constraint, and all get adders if that is
  /// the way to stay within `max_literals`.
  explicit ModelEncoder(const Encoding& encoding, const Encoding* at_most_one = nullptr,
                        const WeightedEncoding* weighted = nullptr,
                        std::uint64_t max_literals = uncountable);
  ModelEncoder(ModelEncoder&&) noexcept;
  ModelEncoder& operator=(ModelEncoder&&) noexcept;
  ~ModelEncoder();

  struct Use {
    /// Null for constraints that need no encoding: units, one clause, or nothing at all.
    const Encoding* encoding;
    std::size_t constraints;
  };
  struct WeightedUse {
    /// Null for constraints that turn out to be clauses or cardinality constraints.
    const WeightedEncoding* encoding;
    std::size_t constraints;
  };

  bool accepts(const Model& model) const;
  /// Which encodings encode() really uses for the cardinality constraints.
  std::vector<Use> uses(const Model& model) const;
  /// The same for the weighted ones. Throws LimitError if they are too large.
  std::vector<WeightedUse> weighted_uses(const Model& model);
  /// Exactly what encode() will write, the model's own clauses included; or `oversized`, if the
  /// weighted constraints take it past `max_literals`. Their plans are kept for encode().
  FormulaSize size(const Model& model);
  /// Returns the highest variable.
  int encode(const Model& model, ClauseSink& sink);

  // The steps of encode() after the model's own clauses, for a caller that treats some constraints
  // in its own way. The pool must start at the model's variables or above.
  void encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink) {
    cardinality_.encode(constraint, pool, sink);
  }
  /// All of `model.weighted`. It may rely on the model's clauses and cardinality constraints.
  void encode_weighted(const Model& model, VariablePool& pool, ClauseSink& sink);
  /// What encode_weighted() will write, or `oversized`.
  FormulaSize weighted_size(const Model& model);

 private:
  struct Draft;

  FormulaSize unweighted_size(const Model& model);
  Draft& draft(const Model& model);
  Draft& complete_draft(const Model& model);

  const Encoding* encoding_;
  const Encoding* at_most_one_;
  const WeightedEncoding* weighted_;
  std::uint64_t max_literals_;
  ConstraintEncoder cardinality_;
  std::unique_ptr<Draft> draft_;
};

}  // namespace amk
