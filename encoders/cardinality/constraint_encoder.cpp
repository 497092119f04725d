#include <amk/encoders/cardinality/constraint_encoder.hpp>

namespace amk {

ConstraintEncoder::ConstraintEncoder(const Encoding& encoding, const Encoding* at_most_one)
    : ConstraintEncoder([named = &encoding](auto, auto) { return named; }, at_most_one) {}

CounterPlan ConstraintEncoder::plan(const Shape& shape) const {
  if (shape.trivial()) return {};
  const auto encoding_for = [&](std::int64_t k, std::int64_t other) {
    if (at_most_one_ != nullptr && shape.within(1)) return at_most_one_;
    return rule_(shape.n, k < shape.n ? k : other);
  };
  const CounterPlan plan{encoding_for(shape.most_true(), shape.most_false()),
                         encoding_for(shape.most_false(), shape.most_true())};
  // Exactly one of two is two clauses, which an at-most-one encoding never sees.
  return plan.at_most->max_k && shape.n == 2 ? CounterPlan() : plan;
}

bool ConstraintEncoder::accepts(const Shape& shape) const {
  const Encoding* const encoding = plan(shape).at_most;
  return encoding == nullptr || shape.within(encoding->max_k);
}

FormulaSize ConstraintEncoder::size(const Shape& shape) {
  const auto [at_most, at_least] = plan(shape);
  if (at_most == at_least) return encoder_of(at_most).size(shape);
  return encoder_of(at_most).size({shape.n, 0, shape.at_most, shape.guarded}) +=
         encoder_of(at_least).size({shape.n, shape.at_least, shape.n, shape.guarded});
}

void ConstraintEncoder::encode(const Constraint& constraint, const CounterPlan& plan,
                               VariablePool& pool, ClauseSink& sink) {
  if (plan.at_most == plan.at_least) return encoder_of(plan.at_most).encode(constraint, pool, sink);
  const auto [literals, at_least, at_most, guard] = constraint;
  encoder_of(plan.at_most).encode({literals, 0, at_most, guard}, pool, sink);
  encoder_of(plan.at_least).encode({literals, at_least, Constraint::unbounded, guard}, pool, sink);
}

/// Naive writes a constraint that is one clause as that clause.
Encoder& ConstraintEncoder::encoder_of(const Encoding* encoding) {
  static const Encoding& naive = find_encoding("Naive");
  return encoders_.try_emplace(encoding, encoding != nullptr ? *encoding : naive).first->second;
}

}  // namespace amk
