// Knuth: the sequential counter without the counts that cannot matter (The Art of Computer
// Programming, 7.2.2.2, 2015). Arc-consistent; k(n-k) variables; 2k(n-k)+n-2k clauses.
// Variable j of row i says that more than j of x[0..i+j] are true.

#include <amk/encoders/cardinality/scheme.hpp>

namespace amk {
namespace {

void explain_knuth(Lits x, int k, VarBlock counts, Meanings& meanings) {
  Subtotal count{};
  for (int last = 0; last < x.size(); ++last) {
    count = meanings.sum(count, meanings.of(x[last]));
    for (int j = std::max(last + k + 1 - x.size(), 0); j < k && j <= last; ++j)
      meanings.define(counts[(last - j) * k + j], count, j + 1);
  }
  meanings.limit(count, k);
}

class Knuth final : public Scheme {
  Cost cost(int n, int k) override {
    const Cost row = Cost::variables(k) + Cost::implications(1, 2) + Cost::implications(k - 1, 3) +
                     Cost::prohibitions(1, 2);
    return row * (n - k) + Cost::implications(k, 2) * (n - k - 1);
  }

  void write(Lits x, int k, Builder& out) override {
    if (out.meanings()) explain_knuth(x, k, out.next(k * (x.size() - k)), *out.meanings());
    VarBlock before;
    for (int i = 0; i < x.size() - k; ++i) {
      const VarBlock row = out.fresh(k);
      Batch batch = out.batch(i == 0 ? 1 : k + 1, k - 1);
      if (i > 0) {
        for (int j = 0; j < k; ++j) batch.imply(before[j], row[j]);
      }
      batch.imply(x[i], row[0]);
      for (int j = 1; j < k; ++j) batch.imply(x[i + j], row[j - 1], row[j]);
      out.forbid(x[i + k], row[k - 1]);
      before = row;
    }
  }
};

}  // namespace

extern constexpr Encoding knuth_encoding{"Knuth", std::nullopt, true, "Knuth 2015",
                                         make_scheme<Knuth>};

}  // namespace amk
