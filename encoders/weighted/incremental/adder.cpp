// Adders: Warners, "A linear-time transformation of linear inequalities into conjunctive normal
// form" (1998). Weak, but linear in the weights' digits, so it fits where nothing else does.
// Full adders turn each column of binary digits into one digit and carries. A bound is a comparison
// of the result with a constant, which takes a clause for each digit.

#include <amk/encoders/weighted/incremental/bound.hpp>

#include <array>
#include <bit>
#include <deque>

namespace amk {
namespace {

class AdderBound final : public BoundScheme {
 public:
  AdderBound(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : columns_(static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(highest + 1)))),
        pool_(pool),
        sink_(sink) {
    for (const SumPart& part : tree.parts()) {
      for (const auto [weight, literal] : part.terms) {
        for (std::size_t digit = 0; digit < columns_.size(); ++digit) {
          if ((std::min(weight, highest + 1) >> digit & 1) != 0) columns_[digit].push_back(literal);
        }
      }
    }
  }

  std::uint64_t clauses_for(Weight /*lowest*/, Weight /*highest*/,
                            std::uint64_t /*limit*/) override {
    constexpr std::uint64_t clauses_per_adder = 14;
    std::uint64_t clauses = 1;
    std::uint64_t carries = 0;
    for (const std::deque<Lit>& column : columns_) {
      carries = (carries + column.size()) / 2;
      clauses += clauses_per_adder * carries + 1;
    }
    return clauses + carries;
  }

  std::vector<Lit> at_most(Weight bound) override {
    if (!overflow_) add_columns();
    const Lit holds = pool_.fresh();
    sink_.add(~holds, ~*overflow_);
    // Too large is: the bound's ones down to some digit, and there a one for its zero.
    std::vector<Lit> clause{~holds};
    for (std::size_t digit = columns_.size(); digit-- > 0;) {
      const bool in_bound = (bound >> digit & 1) != 0;
      if (columns_[digit].empty() && in_bound) break;
      if (columns_[digit].empty()) continue;
      clause.push_back(~columns_[digit].front());
      if (in_bound) continue;
      sink_.add(clause);
      clause.pop_back();
    }
    return {holds};
  }

 private:
  /// Leaves at most one literal in each column.
  void add_columns() {
    overflow_ = pool_.fresh();
    for (std::size_t digit = 0; digit < columns_.size(); ++digit) {
      std::deque<Lit>& column = columns_[digit];
      while (column.size() > 1) {
        const std::vector<Lit> inputs(column.begin(), column.begin() + (column.size() > 2 ? 3 : 2));
        column.erase(column.begin(), column.begin() + std::ssize(inputs));
        column.push_back(parity(inputs));
        const Lit carry = two_or_more(inputs);
        if (digit + 1 < columns_.size()) {
          columns_[digit + 1].push_back(carry);
        } else {
          sink_.add(~carry, *overflow_);
        }
      }
    }
  }

  Lit parity(const std::vector<Lit>& inputs) {
    const Lit odd = pool_.fresh();
    std::vector<Lit> clause;
    for (unsigned trues = 0; trues < 1U << inputs.size(); ++trues) {
      clause.assign(1, std::popcount(trues) % 2 == 1 ? odd : ~odd);
      for (std::size_t i = 0; i < inputs.size(); ++i)
        clause.push_back((trues >> i & 1) != 0 ? ~inputs[i] : inputs[i]);
      sink_.add(clause);
    }
    return odd;
  }

  Lit two_or_more(const std::vector<Lit>& x) {
    const Lit carry = pool_.fresh();
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (x.size() == 2) sink_.add(x[i], ~carry);
      for (std::size_t j = 0; j < i; ++j) {
        sink_.add(~x[i], ~x[j], carry);
        if (x.size() == 3) sink_.add(x[i], x[j], ~carry);
      }
    }
    return carry;
  }

  std::vector<std::deque<Lit>> columns_;
  /// True if the sum has more digits than there are columns.
  std::optional<Lit> overflow_;
  VariablePool& pool_;
  ClauseSink& sink_;
};

}  // namespace

extern constexpr IncrementalEncoding incremental_adder{"Adder", "Warners 1998",
                                                       make_bound_scheme<AdderBound>};

}  // namespace amk
