#include <amk/encoders/weighted/bounding/consequences.hpp>
#include <amk/encoders/weighted/bounding/prices.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

#include <algorithm>
#include <cmath>

namespace amk::weighted {
namespace {

/// The search for prices may read this many entries for each term of the goal, and in all.
constexpr std::size_t work_per_term = 100'000;
constexpr std::size_t most_work = 200'000'000;
constexpr std::size_t fewest_steps = 256;
/// As a share of the bound.
constexpr double widest_useful_gap = 0.5;
/// Prices are rounded to multiples of 2^-40.
constexpr int price_bits = 40;
/// The sum is only a help, so its weights are rounded down to this many parts of its bound.
constexpr Weight resolution = 32;

/// Of the longest that have one bound and no guard, the first and the last: a bound on a cost is
/// written before the other constraints, or added after them.
std::vector<std::size_t> find_goals(const Model& model) {
  std::vector<std::size_t> goals;
  std::size_t longest = 0;
  PositiveSum sum;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const WeightedConstraint constraint = model.weighted[index];
    if (constraint.guard || constraint.terms.size() < longest) continue;
    sum.assign(constraint);
    if (sum.impossible() || (sum.at_least > 0) == (sum.at_most < sum.total)) continue;
    goals.resize(constraint.terms.size() == longest ? 1 : 0);
    goals.push_back(index);
    longest = constraint.terms.size();
  }
  return goals;
}

std::size_t count_entries(const Model& model) {
  std::size_t entries = model.clauses.literals();
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    entries += model.constraints[index].literals.size();
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    entries += model.weighted[index].terms.size();
  }
  return entries;
}

/// A weight for each column, and how far the bound is above the least that they can add up to.
struct Surrogate {
  std::vector<Wide> costs;
  Wide gap = 0;
};

/// None if it could overflow.
std::optional<Surrogate> add_rows(const LinearProgram& program, const std::vector<double>& prices) {
  Surrogate sum{std::vector<Wide>(program.columns.size())};
  double magnitude = 0;
  for (std::size_t index = 0; index < prices.size(); ++index) {
    const LinearProgram::Row& row = program.rows[index];
    const double scaled = std::ldexp(prices[index], price_bits);
    for (const auto& entry : program.entries_of(row)) {
      magnitude += std::abs(scaled * static_cast<double>(entry.weight));
    }
    if (!std::isless(magnitude, 0x1p120)) return std::nullopt;
    const auto multiplier = static_cast<Wide>(scaled);
    for (const auto [column, weight] : program.entries_of(row))
      sum.costs[column] += multiplier * weight;
    sum.gap += multiplier * (multiplier > 0 ? row.at_most : row.at_least);
  }
  for (const Wide cost : sum.costs) sum.gap -= std::min<Wide>(cost, 0);
  return sum;
}

Consequences read_off(const Surrogate& sum, std::span<const Var> columns) {
  if (sum.gap < 0) return {{}, {}, -1};
  const Wide part = sum.gap / resolution + 1;
  Consequences found{{}, {}, static_cast<Weight>(sum.gap / part)};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Wide cost = std::max(sum.costs[column], -sum.costs[column]);
    const Lit costly = sum.costs[column] > 0 ? Lit(columns[column]) : ~Lit(columns[column]);
    if (cost > sum.gap) {
      found.fixed.push_back(~costly);
    } else if (cost >= part) {
      found.terms.push_back({static_cast<Weight>(cost / part), costly});
    }
  }
  std::ranges::sort(found.fixed);
  return found;
}

}  // namespace

Consequences find_consequences(const Model& model) {
  Consequences best;
  double best_share = widest_useful_gap;
  for (const std::size_t goal : find_goals(model)) {
    const std::size_t work = std::min(work_per_term * model.weighted[goal].terms.size(), most_work);
    const std::size_t steps = work / count_entries(model);
    if (steps < fewest_steps) break;
    const LinearProgram program(model, goal);
    const auto alone = add_rows(program, {1});
    const auto together = add_rows(program, find_prices(program, steps));
    if (!alone || !together) continue;
    const double share = static_cast<double>(together->gap) / static_cast<double>(alone->gap + 1);
    if (share >= best_share) continue;
    best_share = share;
    best = read_off(*together, program.columns);
  }
  return best;
}

WeightedConstraint Consequences::simplified(WeightedConstraint constraint,
                                            std::vector<WeightedLit>& storage) const {
  if (fixed.empty()) return constraint;
  storage.clear();
  Wide constant = 0;
  for (const WeightedLit& term : constraint.terms) {
    if (std::ranges::binary_search(fixed, term.literal)) {
      constant += term.weight;
    } else if (!std::ranges::binary_search(fixed, ~term.literal)) {
      storage.push_back(term);
    }
  }
  const auto lowered = [&](Weight old_bound) {
    constexpr Wide most = WeightedConstraint::unbounded;
    return static_cast<Weight>(std::clamp(old_bound - constant, -most, most));
  };
  return {storage, lowered(constraint.at_least), lowered(constraint.at_most), constraint.guard};
}

}  // namespace amk::weighted
