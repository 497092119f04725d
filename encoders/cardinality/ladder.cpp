// Ladder: Gent and Nightingale, "A new encoding of AllDifferent into SAT" (2004), with one more
// rung for "none is true". Arc-consistent; n variables; 4n-2 clauses.
// Rung i says that none of x[0..i] is true, so the inputs settle every rung.

#include <amk/encoders/cardinality/scheme.hpp>

namespace amk {
namespace {

[[gnu::noinline]] void explain_ladder(Lits x, VarBlock none, Meanings& meanings) {
  meanings.define_any(~none[0], x.first(1).all());
  for (int i = 1; i < x.size(); ++i) meanings.define_any(~none[i], std::array{~none[i - 1], x[i]});
}

class Ladder final : public Scheme {
  Cost cost(int n, int /*k*/) override {
    const Cost rung =
        Cost::implications(2, 2) + Cost::implications(1, 3) + Cost::prohibitions(1, 2);
    return Cost::variables(n) + Cost::implications(2, 2) + rung * (n - 1);
  }

  void write(Lits x, int /*k*/, Builder& out) override {
    const VarBlock none = out.fresh(x.size());
    if (out.meanings()) explain_ladder(x, none, *out.meanings());
    out.imply(x[0], ~none[0]);
    out.imply(~x[0], none[0]);
    for (int i = 1; i < x.size(); ++i) {
      const Lit input = x[i];
      Batch batch = out.batch(2, 1);
      batch.imply(none[i], none[i - 1]);
      batch.imply(input, ~none[i]);
      batch.imply(none[i - 1], ~input, none[i]);
      out.forbid(input, ~none[i - 1]);
    }
  }
};

}  // namespace

extern constexpr Encoding ladder_encoding{"Ladder", 1, true, "Gent and Nightingale 2004",
                                          make_scheme<Ladder>};

}  // namespace amk
