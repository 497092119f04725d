#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <unordered_map>

namespace amk {

/// A partial sum that a proof speaks of. `Subtotal{}` is 0.
using Subtotal = std::uint32_t;

/// The partial sums of one circuit, and the inequalities between them that a proof holds.
///
/// A sum of many terms gets binary digits of its own, which exist in the proof alone. So whatever
/// is said of it is short, however many literals, its *leaves*, it adds up.
class Subtotals {
 public:
  struct Summand {
    Wide times;
    Subtotal number;
  };
  /// `divisor` times the target is at least the sum of the sources and the constant.
  struct Link {
    Subtotal target;
    std::vector<Summand> sources;
    /// 0 where both sides are the same terms.
    Proof::Id id = 0;
    Wide constant = 0;
    Wide divisor = 1;
  };
  /// The two halves of an equation between a sum and what is made of it.
  struct Equation {
    Proof::Id within_sum = 0;
    Proof::Id covers_sum = 0;
  };

  explicit Subtotals(Proof& proof) : steps_(proof), numbers_(1) {}

  Subtotal of(Lit literal);
  Subtotal sum(std::vector<Summand> summands);
  Subtotal sum(Subtotal a, Subtotal b) { return sum({{1, a}, {1, b}}); }
  Subtotal sum(std::span<const WeightedLit> terms);
  Subtotal count(std::span<const Lit> literals);
  /// (number + offset) / divisor, rounded down. Its digits count as leaves. The id says that
  /// `divisor` times it is within the offset plus the dividend's leaves.
  std::pair<Subtotal, Proof::Id> quotient(Subtotal number, Wide offset, Wide divisor);
  /// Introduces new `digits`, lowest first, as by how many whole units `sum` exceeds its degree.
  /// The proof must hold that it does, and the digits must be enough.
  Equation in_binary(Inequality sum, std::span<const Lit> digits, Wide unit = 1);

  Wide most(Subtotal number) const { return numbers_[number].most; }
  Inequality at_least(Subtotal number, Wide value) const;
  Inequality leaves_at_least(Subtotal number, Wide value) const;
  /// That the number is at most the sum of its leaves, and that it is at least that.
  Proof::Id within_leaves(Subtotal number) { return to_leaves(number, &Equation::within_sum); }
  Proof::Id covers_leaves(Subtotal number) { return to_leaves(number, &Equation::covers_sum); }

  void link(Link link);
  /// The same for a link whose id speaks of the numbers' leaves.
  void link_leaves(Link link);

 protected:
  friend class Inference;

  struct Use {
    std::uint32_t link;
    std::uint32_t source;
  };
  struct Data {
    Wide most = 0;
    /// Of the terms that stand for it.
    std::size_t size = 0;
    /// Lowest first; none if its summands' terms stand for it. A literal is its own digit.
    std::vector<Lit> digits = {};
    /// The link from its summands, unless it is a leaf.
    std::optional<std::uint32_t> link = std::nullopt;
    Equation with_summands = {};
    Proof::Id within_most = 0;
    /// Filled in when first asked for.
    Equation with_leaves = {};
    std::vector<Use> uses = {};
  };

  std::span<const Summand> summands(Subtotal number) const;
  std::optional<Subtotal> find(Lit literal) const;
  /// A new leaf: the sum and the offset, in whole units. The proof must hold that this is not
  /// negative.
  std::pair<Subtotal, Equation> with_digits(std::span<const Summand> summands, Wide offset,
                                            Wide unit);
  Proof::Id to_leaves(Subtotal number, Proof::Id Equation::* half);
  /// Calls `visit(number, times)` from the top down, and goes below those for which it is true.
  void walk(Subtotal top, auto visit) const {
    const std::size_t outer = open_.size();
    for (open_.push_back({1, top}); open_.size() > outer;) {
      const auto [times, number] = open_.back();
      open_.pop_back();
      if (!visit(number, times)) continue;
      for (const Summand& part : summands(number))
        open_.push_back({times * part.times, part.number});
    }
  }

  Proof& steps_;
  std::vector<Data> numbers_;
  std::vector<Link> links_;
  std::unordered_map<int, Subtotal> leaves_;
  /// The stack of walk(), kept for its memory.
  mutable std::vector<Summand> open_;
};

}  // namespace amk
