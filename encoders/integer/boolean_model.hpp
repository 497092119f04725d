#pragma once

#include <amk/encoders/integer/encoding.hpp>
#include <amk/problems/model.hpp>

#include <memory>

namespace amk {

/// A number as a constant plus the weights of the literals that are true. Weights are positive.
struct Reading {
  Value constant = 0;
  std::vector<WeightedLit> terms = {};
};

/// A stated model with Booleans in place of its integers, and the same solutions at the same costs.
/// The stated variables and rows keep their numbers, and new ones follow.
class BooleanModel {
 public:
  /// Borrows the stated model, and copies it only if it has integers. Without an `encoding`, Auto
  /// chooses for each. Throws an InputError or a LimitError that names the variable or the row.
  explicit BooleanModel(const Model& stated, const IntegerEncoding* encoding = nullptr,
                        std::uint64_t max_literals = default_max_literals);

  const Model& model() const { return lowered_ ? *lowered_ : stated_; }
  /// Over the variables of model().
  const Reading& reading(Int x) const { return readings_[index_of(x)]; }
  /// The integers' values in a solution of model().
  std::vector<Value> integers_in(const Assignment& values) const;
  /// Literals that give the integer this value. None if it cannot have it, or is read from others.
  std::vector<Lit> literals_for(Int x, Value value) const;
  /// For people: which encodings were used, and why.
  std::span<const std::string> choices() const { return choices_; }

  /// Puts Booleans in place of the integers of `later`: further rows, over the integers so far and
  /// new ones, with the same objective on them. Its Booleans are numbered as in model(). After
  /// false, all must be encoded anew, and this object is of no more use.
  bool lower_later(Model& later);

 private:
  struct Encoder;

  const Model& stated_;
  std::optional<Model> lowered_;
  std::shared_ptr<Encoder> encoder_;
  std::vector<Reading> readings_;
  std::vector<std::string> choices_;
};

}  // namespace amk
