#pragma once

#include <amk/problems/weighted_constraint.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace amk {

/// A whole number of any length, with the few operations that checking and lowering a row need.
/// The installed library may use the standard library alone, which has none.
class LongInteger {
 public:
  /// Small limbs keep each piece of a lowered row easy to encode.
  static constexpr int limb_bits = 8;
  static constexpr Weight limb_base = Weight{1} << limb_bits;

  LongInteger(Weight value = 0) : high_(value) { spill(); }
  /// Decimal digits, perhaps after a minus.
  explicit LongInteger(std::string_view text) {
    const Weight sign = text.starts_with('-') ? -1 : 1;
    for (const char digit : text.substr(sign < 0 ? 1 : 0)) multiply_add(10, sign * (digit - '0'));
  }

  LongInteger operator-() const { return LongInteger(*this).multiply_add(-1, 0); }

  friend LongInteger operator+(LongInteger sum, LongInteger other) {
    while (sum.limbs_.size() < other.limbs_.size()) sum.spill_limb();
    while (other.limbs_.size() < sum.limbs_.size()) other.spill_limb();
    Weight carry = 0;
    for (std::size_t index = 0; index < sum.limbs_.size(); ++index, carry >>= limb_bits) {
      carry += sum.limbs_[index] + other.limbs_[index];
      sum.limbs_[index] = static_cast<std::uint8_t>(carry);
    }
    sum.high_ += other.high_ + carry;
    sum.spill();
    return sum;
  }

  /// Divides by limb_base, rounding down, and returns the remainder.
  Weight take_lowest_limb() {
    if (limbs_.empty()) spill_limb();
    const Weight limb = limbs_.front();
    limbs_.erase(limbs_.begin());
    return limb;
  }

  /// The nearest number that a weighted constraint takes as a bound.
  Weight clamped() const {
    constexpr Wide far = WeightedConstraint::unbounded;
    Wide value = high_;
    for (std::size_t left = limbs_.size(); left > 0; --left) {
      value = std::clamp(value * limb_base + limbs_[left - 1], -far, far);
    }
    return static_cast<Weight>(value);
  }

 private:
  LongInteger& multiply_add(Weight factor, Weight carry) {
    for (std::uint8_t& limb : limbs_) {
      carry += limb * factor;
      limb = static_cast<std::uint8_t>(carry);
      carry >>= limb_bits;
    }
    high_ = high_ * factor + carry;
    spill();
    return *this;
  }

  void spill_limb() {
    limbs_.push_back(static_cast<std::uint8_t>(high_));
    high_ >>= limb_bits;
  }
  void spill() {
    while (high_ != 0 && high_ != -1) spill_limb();
  }

  /// In two's complement, the lowest first. What lies above them is 0 or -1.
  std::vector<std::uint8_t> limbs_;
  Weight high_ = 0;
};

}  // namespace amk
