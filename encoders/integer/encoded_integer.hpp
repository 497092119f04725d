#pragma once

#include <amk/encoders/integer/chain_sum.hpp>
#include <amk/encoders/integer/encoding.hpp>

#include <map>
#include <memory>

namespace amk::integer {

/// Literals that the model has tied to "x = value" and "x >= value". An encoding takes them as its
/// own, which saves a variable and lets the weighted encodings find their groups.
struct OfferedLiterals {
  std::map<Value, Lit> equal;
  std::map<Value, Lit> at_least;
};

/// An integer variable with its literals. What its encoding lacks is channelled to on demand, so a
/// row may ask any variable for any literal.
class EncodedInteger {
 public:
  EncodedInteger(Domain domain, const IntegerEncoding& encoding, OfferedLiterals offered,
                 BooleanRows& rows);

  const Domain& domain() const { return domain_; }
  Value size() const { return size_; }
  const ChainSum& sum() const { return sum_; }
  /// The same in binary digits.
  const ChainSum& bits();

  /// Whether it has a literal for each value, and none for a bound.
  bool is_one_hot() const { return is_one_hot_; }
  bool has_digits() const { return !is_one_hot_ && sum_.chains.size() > 1; }

  Lit equals(Wide value);
  Lit at_least(Wide value);
  Lit at_most(Wide value) { return ~at_least(value + 1); }

  /// Some that it has already, and that together give it this value. None outside the domain.
  std::vector<Lit> literals_for(Value value) const;

  // For the encodings.
  BooleanRows& rows() const { return rows_; }
  Lit offered_at_least(Value value) const;
  /// Makes a literal for each value, and leaves it to the caller to say that one is true.
  std::vector<Lit> make_one_hot();
  /// Digits of the value above the least, the lowest first, with the clauses that keep them within
  /// the domain.
  ChainSum make_digits(Value radix) const;

 private:
  std::vector<Lit> digit_bounds(Value value) const;
  Lit digits_at_least(const ChainSum& digits, Value value) const;

  Domain domain_;
  Value size_;
  OfferedLiterals offered_;
  BooleanRows& rows_;
  bool is_one_hot_ = false;
  std::map<Value, Lit> equal_;
  std::map<Value, Lit> at_least_;
  ChainSum sum_;
  std::optional<ChainSum> bits_;
};

using EncodedIntegers = std::vector<std::shared_ptr<EncodedInteger>>;

}  // namespace amk::integer
