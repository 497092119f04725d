// Direct: a literal for each of the d values, of which exactly one is true. Equalities, tables and
// all-different propagate fully. Sums go to the weighted encodings, which take the literals as one
// group.

#include <amk/encoders/integer/encoded_integer.hpp>

namespace amk::integer {
namespace {

ChainSum encode_direct(EncodedInteger& x) {
  const std::vector<Lit> literals = x.make_one_hot();
  x.rows().count(exactly(1, literals));
  const std::vector<Value> values = x.domain().values();
  ChainSum sum{values.front()};
  for (std::size_t place = 1; place < values.size(); ++place) {
    sum.add(Chain{{0, values[place] - values.front()}, {x.rows().truth(), literals[place]}});
  }
  return sum;
}

}  // namespace

constexpr IntegerEncoding direct{"Direct", "Walsh 2000", 100'000, encode_direct};

}  // namespace amk::integer
