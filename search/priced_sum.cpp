#include <amk/encoders/weighted/bounding/prices.hpp>
#include <amk/search/priced_sum.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace amk {
namespace {

using weighted::LinearProgram;
using weighted::Wide;

/// Visiting this many entries of a linear program takes about as long as a conflict.
constexpr std::uint64_t entries_per_work = 20'000;
/// Below this, no sum of prices times weights can overflow 128 bits.
constexpr double largest_price = 0x1p40;
constexpr int rounding_passes = 20;

/// The sum as row 0, then the rows whose surplus a counter can tell.
LinearProgram relaxation(const Model& model, const WeightedConstraint& sum) {
  Model rows;
  rows.clauses.add_clauses(model.clauses.words());
  rows.constraints = model.constraints;
  rows.weighted.add(sum);
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const WeightedConstraint row = model.weighted[index];
    if (row.at_least == row.at_most) rows.weighted.add(row);
  }
  return {rows, 0};
}

/// The sum plus whole multiples of rows: a positive one of an upper bound, a negative of a lower.
class Pricing {
 public:
  Pricing(const LinearProgram& program, Weight unit)
      : program_(program), prices_(program.rows.size()), costs_(program.columns.size()) {
    for (const auto [column, weight] : program.entries_of(program.rows[0]))
      costs_[column] = Wide{unit} * weight;
  }

  bool can_price(std::size_t index) const {
    const LinearProgram::Row& row = program_.rows[index];
    const auto is_unit = [](const auto& entry) { return std::abs(entry.weight) == 1; };
    return row.at_least == row.at_most || std::ranges::all_of(program_.entries_of(row), is_unit);
  }

  void move(std::size_t index, Weight amount) {
    prices_[index] += amount;
    for (const auto [column, weight] : program_.entries_of(program_.rows[index]))
      costs_[column] += Wide{amount} * weight;
  }

  /// Makes the move if it raises the floor.
  bool try_move(std::size_t index, Weight amount) {
    Wide gain = charge(index, prices_[index]) - charge(index, prices_[index] + amount);
    for (const auto [column, weight] : program_.entries_of(program_.rows[index])) {
      gain += std::min<Wide>(costs_[column] + Wide{amount} * weight, 0) -
              std::min<Wide>(costs_[column], 0);
    }
    if (gain > 0) move(index, amount);
    return gain > 0;
  }

  /// `floor` starts as the sum's value where every variable is false.
  std::optional<PricedSum> read_off(Wide floor) const {
    PricedSum priced;
    Wide size = 0;
    for (std::size_t index = 1; index < prices_.size(); ++index) {
      const LinearProgram::Row& row = program_.rows[index];
      floor -= charge(index, prices_[index]);
      if (prices_[index] == 0 || row.at_least == row.at_most) continue;
      priced.surpluses.push_back(surplus_of(row, prices_[index]));
      size += Wide{std::abs(prices_[index])} * (row.end - row.begin);
    }
    for (std::size_t column = 0; column < costs_.size(); ++column) {
      const Wide cost = costs_[column];
      const Lit variable = program_.columns[column];
      if (cost != 0)
        priced.terms.push_back(
            {static_cast<Weight>(std::max(cost, -cost)), cost > 0 ? variable : ~variable});
      floor += std::min<Wide>(cost, 0);
      size += std::max(cost, -cost);
    }
    if (floor < 0 || floor + size > max_weight_sum) return std::nullopt;
    priced.floor = static_cast<Weight>(floor);
    return priced;
  }

 private:
  Wide charge(std::size_t index, Weight price) const {
    return price * (price > 0 ? program_.rows[index].at_most : program_.rows[index].at_least);
  }

  /// An upper bound is a lower one on the negated literals.
  PricedSum::Surplus surplus_of(const LinearProgram::Row& row, Weight price) const {
    PricedSum::Surplus surplus{
        {}, static_cast<Weight>(price > 0 ? -row.at_most : row.at_least), std::abs(price)};
    for (const auto [column, weight] : program_.entries_of(row)) {
      const Lit variable = program_.columns[column];
      const bool is_negated = (weight > 0) == (price > 0);
      surplus.literals.push_back(is_negated ? ~variable : variable);
      surplus.least += is_negated ? 1 : 0;
    }
    return surplus;
  }

  const LinearProgram& program_;
  std::vector<Weight> prices_;
  std::vector<Wide> costs_;
};

}  // namespace

std::optional<PricedSum> priced_by_rows(const Model& model, std::span<const WeightedLit> terms,
                                        Weight upper, Work work) {
  Weight unit = 0;
  Weight total = 0;
  Weight at_zero = 0;
  for (const auto [weight, literal] : terms) {
    unit = std::gcd(unit, weight);
    total += weight;
    at_zero += literal.negative() ? weight : 0;
  }
  if (terms.empty() || upper <= 0) return std::nullopt;
  const LinearProgram program = relaxation(model, sum_at_most(std::min(upper, total) - 1, terms));
  const std::vector<double> prices =
      weighted::find_prices(program, work * entries_per_work / program.entries.size());

  // Row 0 has lost the weights' common factor.
  Pricing pricing(program, unit);
  for (std::size_t index = 1; index < prices.size(); ++index) {
    const double price = std::round(prices[index] * static_cast<double>(unit));
    if (!std::isless(std::abs(price), largest_price)) return std::nullopt;
    if (pricing.can_price(index)) pricing.move(index, static_cast<Weight>(price));
  }
  // Single steps win back some of what rounding lost.
  bool has_moved = true;
  for (int pass = 0; pass < rounding_passes && std::exchange(has_moved, false); ++pass) {
    for (std::size_t index = 1; index < prices.size(); ++index) {
      if (pricing.can_price(index))
        has_moved |= pricing.try_move(index, 1) || pricing.try_move(index, -1);
    }
  }
  return pricing.read_off(at_zero);
}

}  // namespace amk
