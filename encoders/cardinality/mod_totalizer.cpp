// ModTotalizer: the modulo totalizer of Ogawa, Liu, Hasegawa, Koshimura and Fujita (2013), with the
// modulus p = ceil(sqrt(k+1)) of Morgado, Ignatiev and Marques-Silva (2014). Not arc-consistent;
// O(n log k) variables and O(n sqrt(k)) clauses.
// Each node of a balanced tree has a carry, and holds its count as a quotient and a remainder, both
// in unary. Digits that cannot matter are left out.

#include <amk/encoders/cardinality/scheme.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace amk {
namespace {

/// A number in unary. Digit s says that it is s or more; those from `lowest` to `highest` exist.
struct Digits {
  int lowest = 1;
  int highest = 0;
  /// The digits are consecutive variables, or one input.
  int first = 1;

  Lit operator[](int s) const { return Lit(first + (s - lowest)); }
  int size() const { return std::max(highest - lowest + 1, 0); }
};

struct Count {
  Digits quotient;
  Digits remainder;
  /// Of its children's remainders, or 0 if they cannot reach the modulus.
  int carry = 0;
};

/// A Count as a proof knows it.
struct CountMeaning {
  Subtotal quotient = {};
  Subtotal remainder = {};
  /// That the count is at least what its two parts say.
  Proof::Id within_count = 0;
};

/// Writes a clause for each way in which two numbers make a sum.
struct Writer {
  Builder& out;

  int fresh(int count) { return count > 0 ? out.fresh(count)[0].number() : 0; }

  template <class Write>
  static void for_each_way(const Digits& a, const Digits& b, int sum, Write write) {
    if (sum == 0) return write();
    if (sum <= a.highest) write(a[sum]);
    if (sum <= b.highest) write(b[sum]);
    const int last = std::min(a.highest, sum - 1);
    for (int i = std::max(sum - b.highest, 1); i <= last; ++i) write(a[i], b[sum - i]);
  }

  /// The sum implies one of the `results`.
  void imply(const Digits& a, const Digits& b, int sum, auto... results) {
    for_each_way(a, b, sum, [&](auto... digits) { out.define(~digits..., results...); });
  }
  void forbid(const Digits& a, const Digits& b, int sum, auto... with) {
    for_each_way(a, b, sum, [&](auto... digits) { out.forbid(digits..., with...); });
  }
};

/// Takes a Writer's place, and only counts.
struct Meter {
  Cost cost;

  int fresh(int count) {
    cost += Cost::variables(count);
    return 1;
  }

  void add(const Digits& a, const Digits& b, int sum, int more, Cost (*clauses)(int, int)) {
    if (sum == 0) {
      cost += clauses(1, more);
      return;
    }
    const int pairs = std::min(a.highest, sum - 1) - std::max(sum - b.highest, 1) + 1;
    cost += clauses(int{sum <= a.highest} + int{sum <= b.highest}, more + 1) +
            clauses(std::max(pairs, 0), more + 2);
  }

  void imply(const Digits& a, const Digits& b, int sum, auto... results) {
    add(a, b, sum, sizeof...(results), Cost::implications);
  }
  void forbid(const Digits& a, const Digits& b, int sum, auto... with) {
    add(a, b, sum, sizeof...(with), Cost::prohibitions);
  }
};

class Tree {
 public:
  Tree(int n, int k) : n_(n), k_(k), modulus_(static_cast<int>(std::ceil(std::sqrt(k + 1)))) {}

  Cost cost() { return cost(n_, root()) + Cost::prohibitions(int{root().remainder.size() > 0}, 2); }

  void write(Lits x, Builder& out) {
    Writer writer{out};
    const Count total = write(x, root(), writer);
    if (Meanings* const meanings = out.meanings()) {
      const auto [quotient, remainder, within_count] = open_.back();
      meanings->substitute(within_count);
      meanings->limit(meanings->sum({{modulus_, quotient}, {1, remainder}}), k_);
    }
    if (total.remainder.size() == 0) return;
    out.forbid(total.quotient[k_ / modulus_], total.remainder[k_ % modulus_ + 1]);
  }

 private:
  /// The root needs the two digits of k+1, or none if the prohibition of a higher quotient is all.
  Count root() const {
    const int quotient = k_ / modulus_;
    const int remainder = k_ % modulus_ + 1;
    if (remainder == modulus_) return {{quotient + 1, quotient}, {}};
    return {{quotient, quotient}, {remainder, remainder}};
  }

  /// The digits that a node needs from its child over `size` of its `parent_size` inputs.
  Count child(int size, int parent_size, const Count& parent) const {
    const int lowest = parent.quotient.lowest - std::min(parent_size - size, k_) / modulus_ - 1;
    return {{std::max(lowest, 1), std::min(size, k_) / modulus_},
            {1, std::min(size, modulus_ - 1)}};
  }

  /// Of a node and all below it.
  Cost cost(int size, const Count& node) {
    if (size == 1) return {};
    const auto [entry, is_new] = costs_.try_emplace({size, node.quotient.lowest});
    if (!is_new) return entry->second;
    const Count a = child(size / 2, size, node);
    const Count b = child(size - size / 2, size, node);
    Meter meter;
    add(a, b, node, meter);
    return entry->second = meter.cost + cost(size / 2, a) + cost(size - size / 2, b);
  }

  Count write(Lits x, const Count& node, Writer& writer) {
    Meanings* const meanings = writer.out.meanings();
    if (x.size() == 1) {
      if (meanings) open_.push_back({.remainder = meanings->of(x[0])});
      return {{}, {1, 1, x[0].dimacs()}};
    }
    const int half = x.size() / 2;
    const Count a = write(x.first(half), child(half, x.size(), node), writer);
    const Count b = write(x.from(half), child(x.size() - half, x.size(), node), writer);
    const Count total = add(a, b, node, writer);
    if (meanings) explain(total, x.size(), *meanings);
    return total;
  }

  /// Puts the sum of the last two open counts in their place.
  [[gnu::noinline]] void explain(const Count& digits, int size, Meanings& meanings) {
    const CountMeaning b = open_.back();
    open_.pop_back();
    const CountMeaning a = open_.back();
    CountMeaning& total = open_.back();
    total.remainder = meanings.sum(a.remainder, b.remainder);
    if (digits.carry != 0) {
      const Lit carry(digits.carry);
      const auto [rest, within] = meanings.define_carry(carry, total.remainder, modulus_);
      total = {
          meanings.sum({{1, a.quotient}, {1, b.quotient}, {1, meanings.of(carry)}}), rest,
          meanings.proof()->derive(Proof::Sum(within).add(a.within_count).add(b.within_count))};
      // A quotient that the inputs cannot reach is prohibited too.
      if (size < k_)
        meanings.tighten(meanings.sum({{modulus_, total.quotient}}), size, total.within_count);
    }
    for (const auto& [own, number] : {std::pair(digits.remainder, total.remainder),
                                      std::pair(digits.quotient, total.quotient)}) {
      for (int s = own.lowest; s <= own.highest; ++s) meanings.define(own[s], number, s);
    }
  }

  template <class Out>
  [[gnu::always_inline]] Count add(const Count& a, const Count& b, Count total, Out& out) const {
    Digits& quotient = total.quotient;
    Digits& remainder = total.remainder;
    remainder.first = out.fresh(remainder.size());
    if (a.remainder.highest + b.remainder.highest < modulus_) {
      for (int s = remainder.lowest; s <= remainder.highest; ++s) {
        out.imply(a.remainder, b.remainder, s, remainder[s]);
      }
      return total;
    }

    total.carry = out.fresh(1);
    const Lit carry(total.carry);
    out.imply(a.remainder, b.remainder, modulus_, carry);
    for (int s = remainder.lowest; s <= remainder.highest; ++s) {
      out.imply(a.remainder, b.remainder, s, remainder[s], carry);
      out.imply(a.remainder, b.remainder, s + modulus_, remainder[s]);
    }
    quotient.first = out.fresh(quotient.size());
    for (int s = quotient.lowest; s <= quotient.highest; ++s) {
      out.imply(a.quotient, b.quotient, s, quotient[s]);
      out.imply(a.quotient, b.quotient, s - 1, ~carry, quotient[s]);
    }
    out.forbid(a.quotient, b.quotient, quotient.highest + 1);
    out.forbid(a.quotient, b.quotient, quotient.highest, carry);
    return total;
  }

  int n_;
  int k_;
  int modulus_;
  /// By a subtree's size and lowest quotient.
  std::map<std::pair<int, int>, Cost> costs_;
  /// In a proof: the counts that are yet to be added up.
  std::vector<CountMeaning> open_;
};

class ModTotalizer final : public Scheme {
  Cost cost(int n, int k) override { return Tree(n, k).cost(); }
  void write(Lits x, int k, Builder& out) override { Tree(x.size(), k).write(x, out); }
};

}  // namespace

extern constexpr Encoding mod_totalizer_encoding{"ModTotalizer", std::nullopt, false,
                                                 "Ogawa et al. 2013", make_scheme<ModTotalizer>};

}  // namespace amk
