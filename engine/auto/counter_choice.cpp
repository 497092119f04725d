#include <amk/encoders/cardinality/scheme.hpp>
#include <amk/engine/auto/counter_choice.hpp>

#include <algorithm>
#include <map>

namespace amk {
namespace {

/// Up to here Compact is a few plain clauses.
constexpr std::int64_t few_literals = 5;
constexpr std::int64_t longest_counted_at_most_one = 64;
/// Up to here a totalizer has at most about three times the clauses of Compact.
constexpr std::int64_t widest_totalizer = 48;

class ChosenCounter final : public Scheme {
  Cost cost(int n, int k) override { return scheme_for(n, k).cost(n, k); }
  void write(Lits x, int k, Builder& out) override { scheme_for(x.size(), k).write(x, k, out); }

  Scheme& scheme_for(int n, int k) {
    const Encoding* const encoding = choose_counter(n, k).encoding;
    std::unique_ptr<Scheme>& scheme = schemes_[encoding];
    if (!scheme) scheme = encoding->make_scheme();
    return *scheme;
  }

  std::map<const Encoding*, std::unique_ptr<Scheme>> schemes_;
};

}  // namespace

CounterChoice choose_counter(std::int64_t n, std::int64_t k) {
  static const Encoding& compact = find_encoding("Compact");
  static const Encoding& totalizer = find_encoding("Totalizer");
  if (n <= few_literals || k >= n - 1) return {&compact, "a few plain clauses say it"};
  const std::int64_t width = std::min(k, n - k);
  if (k == 1 && n > longest_counted_at_most_one)
    return {&compact, "a long at-most-one needs far fewer variables as a grid"};
  if (width > widest_totalizer) return {&compact, "a totalizer would be several times as large"};
  return {&totalizer, "its partial counts give the solver short lemmas, at a modest size"};
}

const Encoding& auto_encoding() {
  static constexpr Encoding encoding{"Auto", std::nullopt, true, "amk", make_scheme<ChosenCounter>};
  return encoding;
}

}  // namespace amk
