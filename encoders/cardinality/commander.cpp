// Commander: Klieber and Kwon, "Efficient CNF encoding for selecting 1 from N objects" (2007), with
// groups of three, applied again to the commanders. Arc-consistent; about n/2 variables and 3.5n
// clauses. A commander is true exactly if one of its group is.

#include <amk/encoders/cardinality/scheme.hpp>

#include <vector>

namespace amk {
namespace {

/// Up to here, commanders would only add clauses.
constexpr int most_without_commanders = 5;

class Commander final : public Scheme {
  Cost cost(int n, int /*k*/) override {
    Cost cost;
    for (; n > most_without_commanders; n = n / 3 + n % 3) {
      cost += (Cost::variables(1) + Cost::prohibitions(3, 2) + Cost::implications(3, 2) +
               Cost::implications(1, 4)) *
              (n / 3);
    }
    return cost + Cost::prohibitions(binomial(n, 2), 2);
  }

  void write(Lits x, int /*k*/, Builder& out) override {
    // Each level overwrites the one before, which it has read by then.
    next_.resize(static_cast<std::size_t>(x.size()) / 3 + 2, x[0]);
    while (x.size() > most_without_commanders) {
      Lit* next = next_.data();
      const VarBlock commanders = out.fresh(x.size() / 3);
      int i = 0;
      for (int group = 0; i + 3 <= x.size(); i += 3, ++group) {
        command(x[i], x[i + 1], x[i + 2], commanders[group], out);
        *next++ = commanders[group];
      }
      for (; i < x.size(); ++i) *next++ = x[i];
      x = Lits(next_.data(), static_cast<int>(next - next_.data()));
      if (out.meanings()) out.meanings()->bound();
    }
    forbid_pairs(x, x.size(), out);
  }

  static void command(Lit a, Lit b, Lit c, Lit commander, Builder& out) {
    out.forbid(a, b);
    out.forbid(a, c);
    out.forbid(b, c);
    if (Meanings* const meanings = out.meanings())
      meanings->substitute(meanings->define_any(commander, std::array{a, b, c}));
    Batch batch = out.batch(3, 0, 1);
    batch.imply(a, commander);
    batch.imply(b, commander);
    batch.imply(c, commander);
    batch.imply(~a, ~b, ~c, ~commander);
  }

  std::vector<Lit> next_;
};

}  // namespace

extern constexpr Encoding commander_encoding{"Commander", 1, true, "Klieber and Kwon 2007",
                                             make_scheme<Commander>};

}  // namespace amk
