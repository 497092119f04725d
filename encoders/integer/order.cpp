// Order: a literal for each "x >= v", so d - 1 for d values. Bounds propagate fully, and
// x + c <= y is d clauses of two literals.

#include <amk/encoders/integer/encoded_integer.hpp>

namespace amk::integer {
namespace {

ChainSum encode_order(EncodedInteger& x) {
  Chain chain{x.domain().values(), {x.rows().truth()}};
  for (const Value value : std::span(chain.values).subspan(1)) {
    const Lit next = x.offered_at_least(value);
    x.rows().implies(next, chain.literals.back());
    chain.literals.push_back(next);
  }
  ChainSum sum;
  sum.add(chain);
  return sum;
}

}  // namespace

constexpr IntegerEncoding order{"Order", "Tamura et al. 2009", 1'000'000, encode_order};

}  // namespace amk::integer
