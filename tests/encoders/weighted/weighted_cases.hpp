#pragma once

#include <amk/encoders/cardinality/model_encoder.hpp>
#include <amk/encoders/weighted/verifier.hpp>
#include <amk/problems/random.hpp>

#include <gtest/gtest.h>

namespace amk {

/// A suite that runs on each weighted encoding, and on the default.
class PerWeighted : public testing::TestWithParam<std::size_t> {
 public:
  static auto all() { return testing::Range<std::size_t>(0, weighted_encodings().size() + 1); }
  static std::string name(const testing::TestParamInfo<std::size_t>& info) {
    return entry(info.param) ? std::string(entry(info.param)->name) : "Default";
  }

 protected:
  static const WeightedEncoding* encoding() { return entry(GetParam()); }
  static ModelEncoder encoder() { return ModelEncoder(default_encoding(), nullptr, encoding()); }

 private:
  static const WeightedEncoding* entry(std::size_t index) {
    return index < weighted_encodings().size() ? &weighted_encodings()[index] : nullptr;
  }
};

struct Formula {
  Formula(ModelEncoder& encoder, const Model& model) : variables(encoder.encode(model, clauses)) {}

  ClauseStore clauses;
  int variables;
};

/// The weights on the variables 1, 2, ...
inline std::vector<WeightedLit> weigh(const std::vector<Weight>& weights) {
  std::vector<WeightedLit> terms;
  terms.reserve(weights.size());
  for (const Weight weight : weights) {
    terms.push_back({weight, Lit(static_cast<int>(terms.size()) + 1)});
  }
  return terms;
}

inline std::vector<WeightedLit> random_terms(int n, Weight least, Weight most, Random& random) {
  std::vector<Weight> weights(static_cast<std::size_t>(n));
  for (Weight& weight : weights) {
    weight = least + static_cast<Weight>(random.below(static_cast<std::size_t>(most - least) + 1));
  }
  return weigh(weights);
}

/// The weight of a random subset.
inline Weight some_sum(std::span<const WeightedLit> terms, Random& random) {
  Weight sum = 0;
  for (const WeightedLit& term : terms) sum += random.below(2) == 0 ? term.weight : 0;
  return sum;
}

inline Model model_with(int variables, const WeightedConstraint& constraint) {
  Model model;
  model.variables = variables;
  model.weighted.add(constraint);
  return model;
}

}  // namespace amk
