#pragma once

#include <amk/problems/integer/domain.hpp>

#include <string_view>

namespace amk {

namespace integer {
class EncodedInteger;
struct ChainSum;
}  // namespace integer

/// One way to turn an integer variable into Booleans.
struct IntegerEncoding {
  std::string_view name;
  std::string_view paper;
  /// The most values that it takes.
  Value widest;
  /// Gives the variable, which has three values or more, its literals.
  integer::ChainSum (*encode)(integer::EncodedInteger& x);
};

/// The table that the programs and the tests read.
std::span<const IntegerEncoding> integer_encodings();

/// Matches in any letter case. Throws an InputError that lists the choices.
const IntegerEncoding& find_integer_encoding(std::string_view name);

namespace integer {
/// Each is defined in the file of its name.
extern const IntegerEncoding direct, order, binary, mixed_radix;
}  // namespace integer

}  // namespace amk
