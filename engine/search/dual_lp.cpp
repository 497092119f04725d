// The primal-dual hybrid gradient method with diagonal steps (Pock and Chambolle 2011), restarted
// from its average and rebalanced as in PDLP (Applegate et al. 2021). It needs no factorisation,
// and its early iterates are good enough here.

#include <amk/engine/search/dual_lp.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace amk {
namespace {

using Vector = std::vector<double>;

constexpr std::uint64_t first_restart = 40;
constexpr std::uint64_t most_iterations = 20'000;
constexpr int rounding_passes = 20;

Vector reduced_costs(const LinearProgram& program, const Vector& prices) {
  Vector reduced = program.costs;
  for (std::size_t row = 0; row < prices.size(); ++row) {
    if (prices[row] == 0) continue;
    for (const auto [column, coefficient] : program.entries_of(row))
      reduced[column] -= prices[row] * coefficient;
  }
  return reduced;
}

double dual_bound(const LinearProgram& program, const Vector& prices) {
  double bound = 0;
  for (std::size_t row = 0; row < prices.size(); ++row)
    bound += prices[row] * program.rows[row].bound;
  for (const double reduced : reduced_costs(program, prices)) bound += std::min(reduced, 0.0);
  return bound;
}

/// In the norm that the steps' sizes define.
double distance(const Vector& a, const Vector& b, const Vector& scales) {
  double sum = 0;
  for (std::size_t index = 0; index < a.size(); ++index)
    sum += (a[index] - b[index]) * (a[index] - b[index]) * scales[index];
  return std::sqrt(sum);
}

class HybridGradient {
 public:
  explicit HybridGradient(const LinearProgram& program)
      : program_(program),
        x_(program.costs.size()),
        prices_(program.rows.size()),
        column_scales_(x_.size(), 1e-9),
        row_scales_(prices_.size()) {
    // Each row counts as if its largest coefficient were 1.
    for (std::size_t row = 0; row < prices_.size(); ++row) {
      double largest = 1;
      for (const auto& entry : program.entries_of(row))
        largest = std::max(largest, std::abs(entry.coefficient));
      for (const auto [column, coefficient] : program.entries_of(row)) {
        column_scales_[column] += std::abs(coefficient) / largest;
        row_scales_[row] += std::abs(coefficient) * largest;
      }
    }
    const auto add_size = [](double sum, double cost) { return sum + std::abs(cost); };
    balance_ = 1 + std::accumulate(program.costs.begin(), program.costs.end(), 0.0, add_size) /
                       static_cast<double>(x_.size());
  }

  const Vector& x() const { return x_; }
  const Vector& prices() const { return prices_; }

  /// Moves to the average of so many steps.
  void advance(std::uint64_t steps) {
    const Vector x_before = x_;
    const Vector prices_before = prices_;
    Vector x_sum(x_.size());
    Vector price_sum(prices_.size());
    for (std::uint64_t count = 0; count < steps; ++count) {
      step();
      std::ranges::transform(x_, x_sum, x_sum.begin(), std::plus());
      std::ranges::transform(prices_, price_sum, price_sum.begin(), std::plus());
    }
    const auto mean = [&](double sum) { return sum / static_cast<double>(steps); };
    std::ranges::transform(x_sum, x_.begin(), mean);
    std::ranges::transform(price_sum, prices_.begin(), mean);
    const double x_moved = distance(x_, x_before, column_scales_);
    const double prices_moved = distance(prices_, prices_before, row_scales_);
    if (x_moved > 1e-9 && prices_moved > 1e-9)
      balance_ = std::sqrt(balance_ * prices_moved / x_moved);
  }

 private:
  void step() {
    Vector ahead = reduced_costs(program_, prices_);
    for (std::size_t column = 0; column < x_.size(); ++column) {
      const double next =
          std::clamp(x_[column] - ahead[column] / (balance_ * column_scales_[column]), 0.0, 1.0);
      ahead[column] = 2 * next - x_[column];
      x_[column] = next;
    }
    for (std::size_t row = 0; row < prices_.size(); ++row) {
      double shortfall = program_.rows[row].bound;
      for (const auto [column, coefficient] : program_.entries_of(row))
        shortfall -= coefficient * ahead[column];
      prices_[row] += balance_ * shortfall / row_scales_[row];
      if (!program_.rows[row].is_equality) prices_[row] = std::max(prices_[row], 0.0);
    }
  }

  const LinearProgram& program_;
  Vector x_;
  Vector prices_;
  Vector column_scales_;
  Vector row_scales_;
  /// How much farther the prices move in a step than x does.
  double balance_;
};

/// Rounds, then moves single prices by 1 for as long as that raises the bound.
Vector rounded(const LinearProgram& program, Vector prices) {
  for (double& price : prices) price = std::round(price);
  Vector reduced = reduced_costs(program, prices);
  const auto try_move = [&](std::size_t row, double move) {
    double gain = move * program.rows[row].bound;
    for (const auto [column, coefficient] : program.entries_of(row)) {
      gain += std::min(reduced[column] - move * coefficient, 0.0) - std::min(reduced[column], 0.0);
    }
    if (gain <= 0 || (prices[row] + move < 0 && !program.rows[row].is_equality)) return false;
    prices[row] += move;
    for (const auto [column, coefficient] : program.entries_of(row))
      reduced[column] -= move * coefficient;
    return true;
  };
  bool moved = true;
  for (int pass = 0; moved && pass < rounding_passes; ++pass) {
    moved = false;
    for (std::size_t row = 0; row < prices.size(); ++row)
      moved |= try_move(row, 1) || try_move(row, -1);
  }
  return prices;
}

}  // namespace

LpEstimate estimate_optimum(const LinearProgram& program, std::uint64_t visits) {
  HybridGradient method(program);
  Vector best = method.prices();
  double best_bound = dual_bound(program, best);
  const std::uint64_t iterations =
      std::min(most_iterations, visits / (2 * program.entries.size() + 4 * program.costs.size()));
  int stalls = 0;
  for (std::uint64_t done = 0; done + first_restart <= iterations && stalls < 4;) {
    const std::uint64_t steps = std::min(iterations - done, std::max(first_restart, done / 4));
    method.advance(steps);
    done += steps;
    const double bound = dual_bound(program, method.prices());
    // Rounding loses more than a gain of under a half could bring.
    stalls = std::abs(bound - best_bound) < 0.5 ? stalls + 1 : 0;
    if (bound > best_bound) {
      best_bound = bound;
      best = method.prices();
    }
  }
  return {method.x(), rounded(program, std::move(best))};
}

}  // namespace amk
