// Naive: no k+1 literals are true together. Arc-consistent; no variables; C(n, k+1) clauses.

#include <amk/encoders/cardinality/scheme.hpp>

namespace amk {
namespace {

class Naive final : public Scheme {
  Cost cost(int n, int k) override { return Cost::prohibitions(binomial(n, k + 1), k + 1); }

  void write(Lits x, int k, Builder& out) override {
    if (k == 1) return forbid_pairs(x, x.size(), out);
    places_.resize(static_cast<std::size_t>(k) + 1);
    chosen_.resize(places_.size(), x[0]);
    int* const place = places_.data();
    Lit* const chosen = chosen_.data();
    place[0] = -1;
    // The subsets in lexicographic order. `moved` is the last member that can still move on.
    for (int moved = 0; moved >= 0;) {
      chosen[moved] = x[++place[moved]];
      for (int i = moved + 1; i <= k; ++i) chosen[i] = x[place[i] = place[i - 1] + 1];
      for (int i = place[k]; i < x.size(); ++i) {
        chosen[k] = x[i];
        out.forbid_all(chosen_);
      }
      moved = k - 1;
      while (moved >= 0 && place[moved] == x.size() - 1 - k + moved) --moved;
    }
  }

  std::vector<int> places_;
  std::vector<Lit> chosen_;
};

}  // namespace

extern constexpr Encoding naive_encoding{"Naive", std::nullopt, true, "folklore",
                                         make_scheme<Naive>};

}  // namespace amk
