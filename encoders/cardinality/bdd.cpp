// Bdd: the reduced ordered decision diagram, with two clauses a node (Abio, Nieuwenhuis, Oliveras,
// Rodriguez-Carbonell and Mayer-Eichberger, "A new look at BDDs for pseudo-Boolean constraints",
// 2012). Arc-consistent; (k+1)(n-k) variables; 2(k+1)(n-k)-k clauses.
// Node j of row i tests x[i+j], and says that at most k-j are true from there on.

#include <amk/encoders/cardinality/scheme.hpp>

namespace amk {
namespace {

void explain_bdd(Lits x, int k, VarBlock nodes, Meanings& meanings) {
  Subtotal count{};
  for (int first = x.size() - 1; first >= 0; --first) {
    count = meanings.sum(count, meanings.of(x[first]));
    for (int j = std::max(first + k + 1 - x.size(), 0); j <= k && j <= first; ++j)
      meanings.define(~nodes[(first - j) * (k + 1) + j], count, k - j + 1);
  }
  meanings.limit(count, k);
}

class Bdd final : public Scheme {
  Cost cost(int n, int k) override {
    const Cost row = Cost::variables(k + 1) + Cost::implications(k, 3) + Cost::implications(1, 2);
    return Cost::prohibitions(1, 1) + row * (n - k) + Cost::implications(k + 1, 2) * (n - k - 1);
  }

  void write(Lits x, int k, Builder& out) override {
    if (out.meanings()) explain_bdd(x, k, out.next((k + 1) * (x.size() - k)), *out.meanings());
    VarBlock before;
    for (int i = 0; i < x.size() - k; ++i) {
      const VarBlock row = out.fresh(k + 1);
      if (i == 0) out.forbid(~row[0]);
      Batch batch = out.batch(i == 0 ? 1 : k + 2, k);
      if (i > 0) {
        for (int j = 0; j <= k; ++j) batch.imply(before[j], row[j]);
      }
      for (int j = 0; j < k; ++j) batch.imply(row[j], x[i + j], row[j + 1]);
      batch.imply(row[k], ~x[i + k]);
      before = row;
    }
  }
};

}  // namespace

extern constexpr Encoding bdd_encoding{"Bdd", std::nullopt, true, "Abío et al. 2012",
                                       make_scheme<Bdd>};

}  // namespace amk
