// Binary: the bits of the value above the least. It is the smallest, and propagates least.

#include <amk/encoders/integer/encoded_integer.hpp>

namespace amk::integer {

constexpr IntegerEncoding binary{"Binary", "Zhou and Kjellerstrand 2017", 2 * no_bound,
                                 [](EncodedInteger& x) { return x.make_digits(2); }};

}  // namespace amk::integer
