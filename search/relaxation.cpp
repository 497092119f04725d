#include <amk/encoders/weighted/bounding/consequences.hpp>
#include <amk/encoders/weighted/encoder.hpp>
#include <amk/search/relaxation.hpp>

namespace amk {

bool add_consequences(const Model& wanted, Search& search) {
  const weighted::Consequences implied = weighted::find_consequences(wanted);
  if (implied.bound < 0) search.raise_lower(search.upper());
  for (const Lit literal : implied.fixed) search.added.add(literal);
  WeightedEncoder().encode(sum_at_most(implied.bound, implied.terms), search.pool, search.added);
  return implied.bound < 0 || !implied.fixed.empty() || !implied.terms.empty();
}

}  // namespace amk
