// Seq: Sinz's sequential counter, clause for clause as in "Towards an optimal CNF encoding of
// Boolean cardinality constraints" (2005). Arc-consistent; (n-1)k variables; 2nk+n-3k-1 clauses.
// Row i has a variable for each j < k, which says that more than j of x[0..i] are true.

#include <amk/encoders/cardinality/scheme.hpp>

#include <cstring>

namespace amk {
namespace {

/// For j = 1..k-1: `input` and before[j-1] imply row[j], and before[j] implies row[j].
/// Both rows are consecutive variables, and are given by their first.
/// Nearly all of the formula is this, so the two clauses are one vector, stepped from j to j+1.
#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
void write_higher_counts(Lit input, Lit before, Lit row, int k, Builder& out) {
  using Words = std::uint32_t __attribute__((vector_size(32)));
  constexpr std::size_t used = 7;
  constexpr std::size_t page_ahead = 1024;
  const auto word = [](Lit lit) { return static_cast<std::uint32_t>(lit.dimacs()); };
  constexpr Words step{0, ~0U, 1, 0, ~0U, 1, 0};
  Words pair{word(~input), word(~before), word(row) + 1, 0, word(~before) - 1, word(row) + 1, 0};

  const auto count = static_cast<std::size_t>(k - 1);
  std::int32_t* words = out.sink().append(used * count, 2 * count);
  for (std::size_t j = 1; j < count; ++j, words += used, pair += step) {
    __builtin_prefetch(words + page_ahead, 1);
    std::memcpy(words, &pair, sizeof(pair));  // the spare word is overwritten by the next pair
  }
  for (std::size_t index = 0; index < used; ++index) {
    words[index] = static_cast<std::int32_t>(pair[index]);
  }
}

void explain_seq(Lits x, int k, VarBlock counts, Meanings& meanings) {
  Subtotal count = meanings.of(x[0]);
  for (int i = 1; i < x.size(); ++i) {
    for (int j = 0; j < k; ++j) meanings.define(counts[(i - 1) * k + j], count, j + 1);
    count = meanings.sum(count, meanings.of(x[i]));
  }
  meanings.limit(count, k);
}

class Seq final : public Scheme {
  Cost cost(int n, int k) override {
    const Cost first = Cost::implications(1, 2) + Cost::implications(k - 1, 1);
    const Cost row = Cost::implications(k + 1, 2) + Cost::implications(k - 1, 3);
    return first + row * (n - 2) + (Cost::variables(k) + Cost::prohibitions(1, 2)) * (n - 1);
  }

  void write(Lits x, int k, Builder& out) override {
    const int last = x.size() - 1;
    const VarBlock counts = out.fresh(last * k);
    if (out.meanings()) explain_seq(x, k, counts, *out.meanings());
    const auto more_than = [=](int j, int i) -> Lit { return counts[i * k + j]; };
    out.imply(x[0], more_than(0, 0));
    for (int j = 1; j < k; ++j) out.define(~more_than(j, 0));
    for (int i = 1; i < last; ++i) {
      const Lit input = x[i];
      Batch batch = out.batch(2, 0);
      batch.imply(input, more_than(0, i));
      batch.imply(more_than(0, i - 1), more_than(0, i));
      if (k > 1) write_higher_counts(input, more_than(0, i - 1), more_than(0, i), k, out);
      out.forbid(input, more_than(k - 1, i - 1));
    }
    out.forbid(x[last], more_than(k - 1, last - 1));
  }
};

}  // namespace

extern constexpr Encoding seq_encoding{"Seq", std::nullopt, true, "Sinz 2005", make_scheme<Seq>};

}  // namespace amk
