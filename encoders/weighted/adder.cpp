// Adder: Warners, "A linear-time transformation of linear inequalities into conjunctive normal
// form" (1998), with the columns of Een and Sorensson (2006). Not arc-consistent; about 7 clauses
// for each 1 among the weights' bits.
// Its variables are the sums and carries of adders. For one bound they may overstate the sum, which
// takes half of the clauses. For two bounds, or one that changes, they are exact and shared.

#include <amk/encoders/cardinality/adder_gates.hpp>
#include <amk/encoders/weighted/parts/digits.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace amk::weighted {
namespace {

constexpr std::uint64_t full_adder_clauses = 7;

std::uint64_t ones_of(Weight number) {
  return static_cast<std::uint64_t>(std::popcount(static_cast<std::uint64_t>(number)));
}

// The other direction of the gates: the inputs force the outputs to be false.
void deny_carry(Lit a, Lit b, Lit carry, Builder& out) {
  out.imply(carry, a);
  out.imply(carry, b);
}
void deny_carry(Lit a, Lit b, Lit c, Lit carry, Builder& out) {
  imply_carry(~a, ~b, ~c, ~carry, out);
}
void deny_parity(Lit a, Lit b, Lit odd, Builder& out) { imply_parity(~a, b, ~odd, out); }
void deny_parity(Lit a, Lit b, Lit c, Lit odd, Builder& out) {
  imply_parity(~a, ~b, ~c, ~odd, out);
}

class Adder final : public Scheme {
 public:
  Adder() = default;
  Adder(const SumTree& tree, Weight highest, VariablePool& /*pool*/, ClauseSink& /*sink*/)
      : terms_(tree.terms()), highest_(highest) {}

  /// Each bit takes a full adder at most, and each column a half adder and a prohibition.
  std::uint64_t plan_for_any_bound(std::uint64_t /*limit*/) const {
    auto adders = static_cast<std::uint64_t>(bits_of(highest_));
    for (const auto [weight, literal] : terms_) adders += weight > highest_ ? 1 : ones_of(weight);
    return 2 * full_adder_clauses * adders;
  }

  void add_up(Builder& out) {
    for (const auto [weight, literal] : terms_) {
      if (weight > highest_) out.forbid(literal);
    }
    add_columns(highest_, true, out, [&](int bit) { take_bits(terms_, bit, highest_); });
  }

  /// The total is too large if it has a bit that the bound lacks, and all of the bound's above it.
  void forbid_above(Weight bound, Builder& out) {
    premises_.clear();
    for (int bit = static_cast<int>(total_.size()); bit-- > 0;) {
      const std::optional<Lit> one = total_[static_cast<std::size_t>(bit)];
      if (!one && has_bit(bound, bit)) return;
      if (!one) continue;
      premises_.push_back(*one);
      if (has_bit(bound, bit)) continue;
      out.forbid_all(premises_);
      premises_.pop_back();
    }
  }

  /// With the bound on the total's bits in the proof, unit propagation gives the prohibitions.
  void tighten(Weight /*bound*/, Proof::Id bounded, Meanings& meanings) {
    Proof& proof = *meanings.proof();
    const Proof::Id within = meanings.bound();
    proof.erase(std::exchange(bound_on_bits_, proof.derive(Proof::Sum(bounded).add(within))));
  }

 private:
  std::uint64_t plan(const NormalForm& sum, std::uint64_t /*effort*/) override {
    // A bit takes a full adder, or one clause if its group has that bit already.
    std::uint64_t clauses = 0;
    for (std::size_t index = 0; index < sum.groups(); ++index) {
      Weight bits = 0;
      for (const WeightedLit& term : sum.group(index).terms) {
        clauses += ones_of(term.weight);
        bits |= term.weight;
      }
      clauses += (full_adder_clauses - 1) * ones_of(bits);
    }
    return clauses;
  }

  void write(const NormalForm& sum, Builder& out) override {
    add_columns(sum.bound(), false, out, [&](int bit) {
      if (sum.groups() == sum.terms().size()) return take_bits(sum.terms(), bit, sum.bound());
      for (std::size_t index = 0; index < sum.groups(); ++index) {
        write_digit(sum.group(index), {Weight{1} << bit, 2}, column_, out);
      }
    });
    if (out.meanings()) out.meanings()->bound();
    forbid_above(sum.bound(), out);
  }

  bool write_range(const PositiveSum& sum, Sides sides, Builder& out) override {
    Meanings* const meanings = out.meanings();
    if (meanings) meanings->start_bound(sides.at_most, out.guard());
    add_columns(sum.at_most, true, out, [&](int bit) { take_bits(sum.terms, bit, sum.at_most); });
    if (meanings) {
      meanings->bound();
      meanings->proof()->derive(covers_terms_.add(sides.at_least));
    }
    if (sum.at_least == sum.at_most) {
      require_exactly(sum.at_most, out);
    } else {
      forbid_above(sum.at_most, out);
      forbid_below(sum.at_least, out);
    }
    return true;
  }

  /// A term above `most` is false already. The bits are as good as random, so there is no branch.
  void take_bits(std::span<const WeightedLit> terms, int bit, Weight most) {
    column_.assign(terms.size(), Lit(1));
    auto next = column_.begin();
    for (const auto [weight, literal] : terms) {
      *next = literal;
      next += weight >> bit & Weight{weight <= most};
    }
    column_.erase(next, column_.end());
  }

  /// Makes the bits of the total, as many as `most` has, and prohibits a carry beyond them.
  void add_columns(Weight most, bool exact, Builder& out, auto fill_column) {
    total_.clear();
    carries_.clear();
    covers_terms_ = {};
    // For an upper bound alone, whatever stands in its lowest run of ones is within it.
    const int unread = exact ? 0 : std::countr_one(static_cast<std::uint64_t>(most));
    for (int bit = 0; bit < bits_of(most); ++bit) {
      column_.clear();
      fill_column(bit);
      column_.insert(column_.end(), carries_.begin(), carries_.end());
      carries_.clear();
      total_.push_back(add_column({exact, bit >= unread, bit + 1 == bits_of(most)}, out));
    }
  }

  struct Needs {
    bool exact;
    bool result;
    bool no_carry;
  };

  /// Takes the bits in turn, and queues each adder's sum behind them, which keeps the tree flat.
  std::optional<Lit> add_column(Needs needs, Builder& out) {
    std::size_t next = 0;
    for (; next + 3 <= column_.size(); next += 3) {
      const bool is_read = next + 3 < column_.size() || needs.result;
      add(needs, is_read, out, column_[next], column_[next + 1], column_[next + 2]);
    }
    if (next + 2 == column_.size()) add(needs, needs.result, out, column_[next], column_[next + 1]);
    return column_.empty() || !needs.result ? std::nullopt : std::optional(column_.back());
  }

  /// A half or a full adder, which has a sum only if that is read.
  void add(Needs needs, bool is_read, Builder& out, auto... inputs) {
    if (needs.no_carry) {
      forbid_pairs(std::array{inputs...}, sizeof...(inputs), out);
    } else {
      const Lit carry = out.fresh();
      imply_carry(inputs..., carry, out);
      if (needs.exact) deny_carry(inputs..., carry, out);
      carries_.push_back(carry);
    }
    if (is_read) {
      const Lit odd = out.fresh();
      imply_parity(inputs..., odd, out);
      if (needs.exact) deny_parity(inputs..., odd, out);
      column_.push_back(odd);
    }
    if (out.meanings()) explain(std::array{inputs...}, is_read, !needs.no_carry, *out.meanings());
  }

  /// Of the latest adder.
  void explain(std::span<const Lit> inputs, bool has_sum, bool has_carry, Meanings& meanings) {
    const auto [within, covers] =
        meanings.define_adder(inputs, has_sum ? std::optional(column_.back()) : std::nullopt,
                              has_carry ? std::optional(carries_.back()) : std::nullopt);
    meanings.substitute(within, Wide{1} << total_.size());
    covers_terms_.add(covers, Wide{1} << total_.size());
  }

  /// It is too small if it lacks a bit of the bound, and has none above that the bound lacks.
  void forbid_below(Weight bound, Builder& out) {
    premises_.clear();
    for (int bit = static_cast<int>(total_.size()); bit-- > 0;) {
      const std::optional<Lit> one = total_[static_cast<std::size_t>(bit)];
      if (one) premises_.push_back(~*one);
      if (!has_bit(bound, bit)) continue;
      out.forbid_all(premises_);
      if (one) premises_.pop_back();
    }
  }

  void require_exactly(Weight sum, Builder& out) {
    for (int bit = 0; const std::optional<Lit> one : total_) {
      const bool wanted = has_bit(sum, bit++);
      if (one) out.forbid(wanted ? ~*one : *one);
      if (!one && wanted) out.forbid();
    }
  }

  /// Of a sum whose bound changes.
  std::vector<WeightedLit> terms_;
  Weight highest_ = 0;
  Proof::Id bound_on_bits_ = 0;
  /// For a proof of a lower bound: that the total's bits are no less than the terms.
  Proof::Sum covers_terms_;

  std::vector<Lit> column_;
  std::vector<Lit> carries_;
  /// Lowest bit first; none where the bit is always 0, or is not read.
  std::vector<std::optional<Lit>> total_;
  std::vector<Lit> premises_;
};

}  // namespace

extern constexpr WeightedEncoding adder{"Adder", false, "Warners 1998", make_scheme<Adder>,
                                        make_bound_scheme<Tightening<Adder>>};

}  // namespace amk::weighted
