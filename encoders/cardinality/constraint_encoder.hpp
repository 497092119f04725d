#pragma once

#include <amk/encoders/cardinality/encoder.hpp>

#include <functional>
#include <map>

namespace amk {

/// The encodings of a constraint's two bounds. Both are null if it needs none: it is units, a
/// clause or two, or nothing at all.
struct CounterPlan {
  const Encoding* at_most = nullptr;
  const Encoding* at_least = nullptr;
};

/// Sends each cardinality constraint of a model to the encoder for its kind.
class ConstraintEncoder {
 public:
  /// Gives the encoding for at most k of n.
  using Rule = std::function<const Encoding*(std::int64_t n, std::int64_t k)>;

  /// `at_most_one`, if given, takes the constraints that an at-most-one encoding could.
  explicit ConstraintEncoder(const Encoding& encoding = default_encoding(),
                             const Encoding* at_most_one = nullptr);
  explicit ConstraintEncoder(Rule rule, const Encoding* at_most_one = nullptr)
      : rule_(std::move(rule)), at_most_one_(at_most_one) {}

  /// One that chooses alike, and remembers nothing yet.
  ConstraintEncoder fresh() const { return ConstraintEncoder(rule_, at_most_one_); }

  CounterPlan plan(const Shape& shape) const;
  bool accepts(const Shape& shape) const;
  FormulaSize size(const Shape& shape);
  void encode(const Constraint& constraint, const CounterPlan& plan, VariablePool& pool,
              ClauseSink& sink);
  void encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink) {
    encode(constraint, plan(Shape::of(constraint)), pool, sink);
  }

 private:
  Encoder& encoder_of(const Encoding* encoding);

  Rule rule_;
  const Encoding* at_most_one_;
  std::map<const Encoding*, Encoder> encoders_;
};

}  // namespace amk
