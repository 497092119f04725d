// The primal-dual hybrid gradient method with diagonal step sizes (Pock and Chambolle 2011), in
// the form of Lu and Yang, "Restarted Halpern PDHG for linear programming" (2024). It needs no
// factorisation, and may stop at any time.

#include <amk/encoders/weighted/bounding/prices.hpp>

#include <algorithm>
#include <cmath>

namespace amk::weighted {
namespace {

using Vector = std::vector<double>;

constexpr std::size_t shortest_round = 32;
/// It stops after so many rounds in a row that change the gap by no more than this share.
constexpr int patience = 3;
constexpr double calm = 0.005;

struct Point {
  /// For each column.
  Vector values;
  /// For each row.
  Vector prices;
};

double distance(const Vector& a, const Vector& b, const Vector& weights) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]) * weights[i];
  return std::sqrt(sum);
}

/// Works on rows that are scaled to a largest entry of 1.
class Descent {
 public:
  explicit Descent(const LinearProgram& program)
      : program_(program), column_norms_(program.columns.size()) {
    for (const LinearProgram::Row& row : program.rows) {
      double largest = 0;
      for (const auto& entry : program.entries_of(row)) {
        largest = std::max(largest, std::abs(static_cast<double>(entry.weight)));
      }
      double norm = 0;
      for (const auto& entry : program.entries_of(row)) {
        entries_.push_back(static_cast<double>(entry.weight) / largest);
        norm += std::abs(entries_.back());
        if (row.begin > 0) column_norms_[entry.column] += std::abs(entries_.back());
      }
      scales_.push_back(largest);
      row_norms_.push_back(norm);
      least_.push_back(static_cast<double>(row.at_least) / largest);
      most_.push_back(static_cast<double>(row.at_most) / largest);
    }
    // A column that is only in row 0 may take any step.
    for (double& norm : column_norms_) norm = std::max(norm, 1e-6);
  }

  Vector run(std::size_t steps) {
    Point point{Vector(column_norms_.size()), Vector(row_norms_.size())};
    point.prices[0] = 1;
    Vector best = point.prices;
    double best_gap = gap(best);
    double last_gap = best_gap;
    int calm_rounds = 0;
    for (std::size_t done = 0; done < steps && best_gap >= 0 && calm_rounds < patience;) {
      const std::size_t length = std::min(std::max(shortest_round, done / 3), steps - done);
      done += length;
      point = round_from(point, length);
      const double now = gap(point.prices);
      calm_rounds = std::abs(now - last_gap) <= calm * now ? calm_rounds + 1 : 0;
      last_gap = now;
      if (now < best_gap) {
        best_gap = now;
        best = point.prices;
      }
    }
    for (std::size_t row = 0; row < best.size(); ++row) best[row] *= scales_[0] / scales_[row];
    return best;
  }

 private:
  /// The rows, each times its price, added up.
  void find_reduced_costs(const Vector& prices) {
    costs_.assign(column_norms_.size(), 0);
    for (std::size_t index = 0; index < prices.size(); ++index) {
      const double price = prices[index];
      if (price == 0) continue;
      const LinearProgram::Row& row = program_.rows[index];
      for (std::size_t at = row.begin; at < row.end; ++at) {
        costs_[program_.entries[at].column] += price * entries_[at];
      }
    }
  }

  /// How far the bound of that sum is above its least value.
  double gap(const Vector& prices) {
    find_reduced_costs(prices);
    double room = 0;
    for (std::size_t row = 0; row < prices.size(); ++row) {
      room += prices[row] * (prices[row] > 0 ? most_[row] : least_[row]);
    }
    for (const double cost : costs_) room -= std::min(cost, 0.0);
    return room;
  }

  /// Values move against their reduced costs. Prices then move by how far the values, carried on
  /// as far again, break each row.
  void step(Point& point) {
    find_reduced_costs(point.prices);
    Vector& ahead = costs_;
    for (std::size_t column = 0; column < ahead.size(); ++column) {
      const double before = point.values[column];
      const double moved = before - costs_[column] / (balance_ * column_norms_[column]);
      point.values[column] = std::clamp(moved, 0.0, 1.0);
      ahead[column] = 2 * point.values[column] - before;
    }
    for (std::size_t index = 1; index < point.prices.size(); ++index) {
      const LinearProgram::Row& row = program_.rows[index];
      const double rate = balance_ / row_norms_[index];
      double sum = point.prices[index] / rate;
      for (std::size_t at = row.begin; at < row.end; ++at) {
        sum += entries_[at] * ahead[program_.entries[at].column];
      }
      point.prices[index] = rate * (sum - std::clamp(sum, least_[index], most_[index]));
    }
  }

  /// Plain steps circle round the solution. So each is doubled, and pulled back towards the start
  /// by a share that shrinks.
  Point round_from(const Point& start, std::size_t length) {
    Point point = start;
    Point next = start;
    step(next);
    for (std::size_t count = 1; count < length; ++count) {
      const double pull = 1 / static_cast<double>(count + 1);
      for (const auto part : {&Point::values, &Point::prices}) {
        for (std::size_t i = 0; i < (start.*part).size(); ++i) {
          const double doubled = 2 * (next.*part)[i] - (point.*part)[i];
          (point.*part)[i] = doubled + pull * ((start.*part)[i] - doubled);
        }
      }
      next = point;
      step(next);
    }
    const double values_moved = distance(next.values, start.values, column_norms_);
    const double prices_moved = distance(next.prices, start.prices, row_norms_);
    if (values_moved > 1e-10 && prices_moved > 1e-10) {
      balance_ = std::sqrt(balance_ * prices_moved / values_moved);
    }
    return next;
  }

  const LinearProgram& program_;
  Vector entries_;
  Vector scales_;
  Vector least_;
  Vector most_;
  Vector row_norms_;
  Vector column_norms_;
  /// How much faster prices move than values.
  double balance_ = 1;
  Vector costs_;
};

}  // namespace

std::vector<double> find_prices(const LinearProgram& program, std::size_t steps) {
  return Descent(program).run(steps);
}

}  // namespace amk::weighted
