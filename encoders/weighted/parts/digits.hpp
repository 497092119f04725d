#pragma once

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

namespace amk::weighted {

/// One place of a number in a mixed radix.
struct Place {
  Weight unit;
  /// 0 for the top place, which takes all that is left.
  Weight radix;

  Weight digit(Weight number) const {
    // Binary places are the common case, and division is slow.
    if (radix == 2 && (unit & (unit - 1)) == 0) return Weight{(number & unit) != 0};
    return radix == 0 ? number / unit : number / unit % radix;
  }
};

/// The highest digit that a group's weights have in a place.
Weight highest_digit(const NormalForm::Group& group, Place place);

/// Appends the group's digit in unary: a literal for "1 or more", one for "2 or more", and so on.
/// In a proof, they take the digit's place in the bound.
void write_digit(const NormalForm::Group& group, Place place, std::vector<Lit>& unary,
                 Builder& out);

}  // namespace amk::weighted
