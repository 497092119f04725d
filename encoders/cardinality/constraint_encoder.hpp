#pragma once

#include <amk/encoders/cardinality/encoder.hpp>

namespace amk {

/// Sends each cardinality constraint of a model to the encoder for its kind.
class ConstraintEncoder {
 public:
  /// `at_most_one`, if given, takes the constraints that an at-most-one encoding could.
  explicit ConstraintEncoder(const Encoding& encoding = default_encoding(),
                             const Encoding* at_most_one = nullptr);

  bool accepts(const Shape& shape) const;
  /// Null for a constraint that needs no encoding: units, one clause, or nothing at all.
  const Encoding* encoding_for(const Shape& shape) const;
  FormulaSize size(const Shape& shape) { return encoder_for(shape).size(shape); }
  void encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink) {
    encoder_for(Shape::of(constraint)).encode(constraint, pool, sink);
  }

 private:
  bool goes_to_special(const Shape& shape) const { return special_ && shape.within(1); }
  Encoder& encoder_for(const Shape& shape);

  Encoder general_;
  std::optional<Encoder> special_;
  /// Writes a constraint that is one clause as that clause, whatever the encoding.
  Encoder plain_;
};

}  // namespace amk
