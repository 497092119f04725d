#include <amk/encoders/cardinality/constraint_encoder.hpp>

namespace amk {

ConstraintEncoder::ConstraintEncoder(const Encoding& encoding, const Encoding* at_most_one)
    : general_(encoding), plain_(find_encoding("Naive")) {
  if (at_most_one) special_.emplace(*at_most_one);
}

bool ConstraintEncoder::accepts(const Shape& shape) const {
  return goes_to_special(shape) || general_.accepts(shape);
}

const Encoding* ConstraintEncoder::encoding_for(const Shape& shape) const {
  const Encoding& encoding = (goes_to_special(shape) ? *special_ : general_).encoding();
  // Exactly one of two is two clauses, which an at-most-one encoding never sees.
  return shape.trivial() || (encoding.max_k && shape.n == 2) ? nullptr : &encoding;
}

Encoder& ConstraintEncoder::encoder_for(const Shape& shape) {
  if (shape.trivial()) return plain_;
  return goes_to_special(shape) ? *special_ : general_;
}

}  // namespace amk
