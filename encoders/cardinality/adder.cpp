// Adder: Sinz's parallel counter ("Towards an optimal CNF encoding of Boolean cardinality
// constraints", 2005). Not arc-consistent; under 2n variables and 7n clauses.
// Its variables are the sums and carries of adders. They may overstate the count, never understate.

#include <amk/encoders/cardinality/adder_gates.hpp>
#include <amk/encoders/cardinality/scheme.hpp>

#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace amk {
namespace {

/// No sum is needed for k's lowest run of ones: whatever stands there is within the bound.
int unread_bits(int k) { return std::countr_one(static_cast<unsigned>(k)); }

Cost counter_cost(int n, int unread) {
  if (n <= 1) return {};
  const int width = bits_of(n) - 1;
  const int rest = n - (1 << width);
  Cost cost;
  for (int bit = 0; bit < width; ++bit) {
    const bool full = bit < bits_of(rest);
    cost += Cost::variables(1) + Cost::implications(full ? 3 : 1, 3);
    if (bit < unread) continue;
    cost += Cost::variables(1) + (full ? Cost::implications(4, 4) : Cost::implications(2, 3));
  }
  // Counting 2^width - 1 inputs takes full adders alone.
  const Cost full_adder = Cost::variables(2) + Cost::implications(3, 3) + Cost::implications(4, 4);
  return cost + full_adder * ((1 << width) - 1 - width) + counter_cost(rest, 0);
}

/// Lowest bit first.
using Bits = std::array<std::int32_t, 31>;

/// Adds the counts of the first 2^width - 1 inputs and of the rest, with one input as the carry.
void count(Lits x, int unread, Bits& total, Builder& out) {
  const auto width = static_cast<std::size_t>(bits_of(x.size()) - 1);
  const int first = (1 << width) - 1;
  const Lits rest = x.from(first + 1);
  Bits other;
  if (first > 0) count(x.first(first), 0, total, out);
  if (rest.size() > 0) count(rest, 0, other, out);
  Lit carry = x[first];
  for (std::size_t bit = 0; bit < width; ++bit) {
    const Lit a(total[bit]);
    const bool read = std::cmp_greater_equal(bit, unread);
    const auto add = [&](auto... inputs) {
      const std::optional odd = read ? std::optional(out.fresh()) : std::nullopt;
      if (odd) imply_parity(inputs..., *odd, out);
      imply_carry(inputs..., carry = out.fresh(), out);
      if (odd) total[bit] = odd->dimacs();
      if (Meanings* const meanings = out.meanings()) {
        meanings->substitute(meanings->define_adder(std::array{inputs...}, odd, carry).within_sum,
                             Wide{1} << bit);
      }
    };
    std::cmp_less(bit, bits_of(rest.size())) ? add(a, Lit(other[bit]), carry) : add(a, carry);
  }
  total[width] = carry.dimacs();
}

class Adder final : public Scheme {
  Cost cost(int n, int k) override {
    Cost cost = counter_cost(n, unread_bits(k));
    for (int bit = 0; bit < bits_of(n); ++bit) {
      const int ones_above = std::popcount(static_cast<unsigned>(k >> bit));
      if (!has_bit(k, bit)) cost += Cost::prohibitions(1, ones_above + 1);
    }
    return cost;
  }

  void write(Lits x, int k, Builder& out) override {
    Bits total{};
    count(x, unread_bits(k), total, out);
    if (out.meanings()) out.meanings()->bound();
    // The count is too large if it has a bit that k lacks, and all of k's above that.
    premises_.clear();
    for (int bit = bits_of(x.size()) - 1; bit >= unread_bits(k); --bit) {
      premises_.emplace_back(total[static_cast<std::size_t>(bit)]);
      if (has_bit(k, bit)) continue;
      out.forbid_all(premises_);
      premises_.pop_back();
    }
  }

  std::vector<Lit> premises_;
};

}  // namespace

extern constexpr Encoding adder_encoding{"Adder", std::nullopt, false, "Sinz 2005",
                                         make_scheme<Adder>};

}  // namespace amk
