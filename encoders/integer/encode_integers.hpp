#pragma once

#include <amk/encoders/integer/encoding.hpp>
#include <amk/problems/integer/integer_model.hpp>
#include <amk/problems/model.hpp>

namespace amk {

/// A number as a constant plus the weights of the literals that are true. Weights are positive.
struct Reading {
  Value constant = 0;
  std::vector<WeightedLit> terms = {};

  Value value(const Assignment& values) const;
};

struct EncodedIntegers {
  /// Of each stated variable.
  std::vector<Reading> readings;
  /// Of the objective, negated if that is maximised.
  Reading penalty;
  /// For people: which encodings were used, and why.
  std::vector<std::string> choices;
};

/// Adds to `booleans`, which has the literals that the integers mention, plain rows that have the
/// same solutions. Its new variables are helpers. Without an `encoding`, Auto chooses for each
/// variable. Throws an InputError or a LimitError that names the variable or the row.
EncodedIntegers encode_integers(const IntegerModel& integers, const IntegerEncoding* encoding,
                                Model& booleans, std::uint64_t max_literals = default_max_literals);

}  // namespace amk
