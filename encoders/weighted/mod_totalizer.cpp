// ModTotalizer: Zha, Koshimura and Fujita, "N-level modulo-based CNF encodings of pseudo-Boolean
// constraints for MaxSAT" (2019). Not arc-consistent; O(n log(bound)) variables and clauses.
// Each node of a balanced tree holds its sum in a mixed radix. A digit has a wire for each value
// that it can take, and is the highest that is true. A sum may be overstated, never understated.

#include <amk/encoders/weighted/parts/digits.hpp>
#include <amk/encoders/weighted/parts/scheme.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace amk::weighted {
namespace {

/// A digit's clauses go by the square of its radix. Of equally good ones the first is taken.
constexpr std::array<Weight, 5> small_radices{3, 4, 2, 5, 7};
/// No digit is higher, the top one included.
constexpr Weight highest_value = 6;

/// The wires of the values 0, 1, ...; of width 0 for a value that the digit cannot take.
struct Digit {
  std::array<Wire, highest_value + 1> wires{};
  Subtotal subtotal = {};

  bool can_be(Weight value) const { return value == 0 || (*this)[value].width > 0; }
  const Wire& operator[](Weight value) const { return wires[static_cast<std::size_t>(value)]; }
  /// The variable for a value, made when it is first needed.
  Lit variable(Weight value, Builder& out) {
    Wire& wire = wires[static_cast<std::size_t>(value)];
    if (wire.width == 0) wire = Wire::of(out.fresh());
    return wire.literal();
  }
  Weight highest() const {
    Weight value = highest_value;
    while (!can_be(value)) --value;
    return value;
  }
};

/// Lowest digit first.
using Number = std::span<Digit>;

class ModTotalizer final : public Scheme {
  std::uint64_t plan(const NormalForm& sum, std::uint64_t /*effort*/) override {
    places_.clear();
    Weight unit = 1;
    std::uint64_t clauses_per_node = 0;
    while (sum.bound() / unit > highest_value) {
      const Weight radix = best_radix(sum, unit);
      places_.push_back({unit, radix});
      unit *= radix;
      // Half of the nodes add two leaves, and those take few clauses.
      clauses_per_node += static_cast<std::uint64_t>(radix * radix);
    }
    places_.push_back({unit, 0});
    top_limit_ = sum.bound() / unit;
    return (clauses_per_node + highest_value) * sum.groups() + sum.terms().size() * places_.size();
  }

  /// As in the paper, one that divides many weights, which then have no digit in that place.
  static Weight best_radix(const NormalForm& sum, Weight unit) {
    for (const Weight radix : small_radices) {
      const auto zeros = std::ranges::count_if(sum.terms(), [&](const WeightedLit& term) {
        return term.weight >= unit && term.weight / unit % radix == 0;
      });
      if (4 * zeros >= 3 * std::ssize(sum.terms())) return radix;
    }
    return small_radices.front();
  }

  void write(const NormalForm& sum, Builder& out) override {
    // One number for each depth of the tree, and one for a result.
    digits_.resize(places_.size() * (std::bit_width(sum.groups()) + 2));
    add_groups(sum, 0, sum.groups(), 0, out);
    forbid_above(number(0), sum.bound(), out);
    if (Meanings* const meanings = out.meanings()) {
      std::vector<Subtotals::Summand> total;
      total.reserve(places_.size());
      for (std::size_t index = 0; index < places_.size(); ++index)
        total.push_back({places_[index].unit, number(0)[index].subtotal});
      meanings->limit(meanings->sum(std::move(total)), sum.bound());
    }
  }

  Number number(std::size_t slot) {
    return Number(digits_).subspan(slot * places_.size(), places_.size());
  }

  /// Leaves their sum in `slot`, and uses the slots after it.
  void add_groups(const NormalForm& sum, std::size_t first, std::size_t last, std::size_t slot,
                  Builder& out) {
    if (last - first == 1) return write_leaf(sum.group(first), number(slot), out);
    const std::size_t middle = (first + last) / 2;
    add_groups(sum, first, middle, slot, out);
    add_groups(sum, middle, last, slot + 1, out);
    const Number a = number(slot);
    const Number b = number(slot + 1);
    Digit carry;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const std::array operands{a[index].subtotal, b[index].subtotal, carry.subtotal};
      const int used = out.pool().used();
      a[index] = add_digits(a[index], b[index], carry, places_[index].radix, out);
      if (out.meanings()) explain(operands, places_[index], used, a[index], carry, *out.meanings());
    }
  }

  /// A digit is what its carry leaves of the operands' sum. Its new variables follow `used`.
  static void explain(std::array<Subtotal, 3> operands, Place place, int used, Digit& total,
                      Digit& carry, Meanings& meanings) {
    total.subtotal = meanings.sum({{1, operands[0]}, {1, operands[1]}, {1, operands[2]}});
    if (carry.can_be(1)) {
      const auto [rest, within] =
          meanings.define_carry(carry[1].literal(), total.subtotal, place.radix);
      meanings.substitute(within, place.unit);
      total.subtotal = rest;
      carry.subtotal = meanings.of(carry[1].literal());
    }
    for (Weight value = 1; value <= highest_value; ++value) {
      if (total.can_be(value) && total[value].literal().dimacs() > used)
        meanings.define(total[value].literal(), total.subtotal, value);
    }
  }

  void write_leaf(const NormalForm::Group& group, Number leaf, Builder& out) {
    for (std::size_t index = 0; index < places_.size(); ++index) {
      unary_.clear();
      write_digit(group, places_[index], unary_, out);
      leaf[index] = {};
      for (const WeightedLit& term : group.terms) {
        const auto value = static_cast<std::size_t>(places_[index].digit(term.weight));
        if (value > 0) leaf[index].wires[value] = Wire::of(unary_[value - 1]);
      }
      if (out.meanings()) leaf[index].subtotal = explain_leaf(*out.meanings());
    }
  }

  Subtotal explain_leaf(Meanings& meanings) const {
    const Subtotal digit = meanings.count(unary_);
    for (std::size_t place = 1; place < unary_.size(); ++place) {
      if (unary_[place] == unary_.front()) continue;
      meanings.proof()->propagated(std::array{~unary_[place], unary_[place - 1]});
      meanings.note(unary_[place], digit, static_cast<Wide>(place) + 1);
    }
    return digit;
  }

  /// Replaces `carry` with the one for the next place.
  Digit add_digits(const Digit& a, const Digit& b, Digit& carry, Weight radix, Builder& out) const {
    const Digit carry_in = std::exchange(carry, {});
    const Weight a_top = a.highest();
    const Weight b_top = b.highest();
    const Weight carry_top = carry_in.highest();
    const Weight most = a_top + b_top + carry_top;
    if (most == a_top) return a;
    if (most == b_top) return b;
    if (most == carry_top) return carry_in;
    if (radix > 0 && most >= radix) carry.variable(1, out);

    Digit total;
    for (Weight i = 0; i <= a_top; ++i) {
      for (Weight j = 0; j <= b_top; ++j) {
        if (!a.can_be(i) || !b.can_be(j)) continue;
        for (Weight c = i + j == 0 ? 1 : 0; c <= carry_top; ++c) {
          write_case(i + j + c, radix, total, carry, out, a[i], b[j], carry_in[c]);
        }
      }
    }
    return total;
  }

  /// The premises add up to `value` in this place.
  void write_case(Weight value, Weight radix, Digit& total, const Digit& carry, Builder& out,
                  const auto&... premises) const {
    if (radix == 0 && value > top_limit_) {
      out.clause(out.broken(), premises...);
    } else if (!carry.can_be(1)) {
      out.clause(total.variable(value, out), premises...);
    } else if (value < radix) {
      const Lit carried = carry[1].literal();
      out.clause(Conclusion{{total.variable(value, out).dimacs(), carried.dimacs()}, 2},
                 premises...);
    } else {
      out.clause(carry[1].literal(), premises...);
      if (value > radix) out.clause(total.variable(value - radix, out), premises...);
    }
  }

  /// A digit is at most the bound's, if all those above it equal the bound's.
  void forbid_above(Number total, Weight bound, Builder& out) {
    premises_.clear();
    for (std::size_t index = places_.size(); index-- > 0;) {
      const Digit& digit = total[index];
      const Weight limit = places_[index].digit(bound);
      for (Weight value = limit + 1; value <= highest_value; ++value) {
        if (!digit.can_be(value)) continue;
        premises_.push_back(digit[value]);
        out.clause(out.broken(), premises_);
        premises_.pop_back();
      }
      if (!digit.can_be(limit)) return;
      premises_.push_back(digit[limit]);
    }
  }

  std::vector<Place> places_;
  Weight top_limit_ = 0;
  std::vector<Digit> digits_;
  std::vector<Lit> unary_;
  std::vector<Wire> premises_;
};

}  // namespace

extern constexpr WeightedEncoding mod_totalizer{
    "ModTotalizer", false, "Zha, Koshimura and Fujita 2019", make_scheme<ModTotalizer>};

}  // namespace amk::weighted
