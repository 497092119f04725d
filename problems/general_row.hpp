#pragma once

#include <amk/problems/linear.hpp>

#include <string>
#include <vector>

namespace amk {

/// Weights times products of literals.
struct Polynomial {
  struct Factor {
    std::uint32_t term;
    Lit literal;
    friend bool operator==(const Factor&, const Factor&) = default;
  };

  /// Each term's weight and first factor.
  std::vector<WeightedLit> terms;
  /// The other factors, in the order of their terms.
  std::vector<Factor> more_factors = {};

  /// There is at least one factor.
  void add(Weight weight, std::span<const Lit> factors) {
    for (const Lit factor : factors.subspan(1)) {
      more_factors.push_back({static_cast<std::uint32_t>(terms.size()), factor});
    }
    terms.push_back({weight, factors.front()});
  }

  /// Calls `visit` with each term's index and factors.
  template <class Visit>
  void for_each_product(Visit visit) const {
    std::vector<Lit> factors;
    auto next = more_factors.begin();
    for (std::size_t index = 0; index < terms.size(); ++index) {
      factors.assign(1, terms[index].literal);
      for (; next != more_factors.end() && next->term == index; ++next) {
        factors.push_back(next->literal);
      }
      visit(index, std::span<const Lit>(factors));
    }
  }

  friend bool operator==(const Polynomial&, const Polynomial&) = default;
};

/// `sum relation bound`, with all that a modeller may state and an encoder does not take: products,
/// `!=`, numbers of any length, several conditions, or a weight.
struct GeneralRow {
  Polynomial sum;
  Relation relation = Relation::at_least;
  Weight bound = 0;
  /// Empty unless the weights are past max_weight_sum. Then each of them and at last the bound, in
  /// decimal, and these count in place of the numbers above.
  std::vector<std::string> long_numbers = {};

  /// The comparison must hold only where all of these are true.
  std::vector<Lit> conditions = {};
  /// Whether it must also fail everywhere else.
  bool is_equivalence = false;
  /// If given, the row has no conditions and may be broken, which makes the cost worse by this.
  std::optional<Weight> weight = std::nullopt;

  friend bool operator==(const GeneralRow&, const GeneralRow&) = default;
};

}  // namespace amk
