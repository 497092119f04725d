#include <amk/solvers/linear_program.hpp>

#include <coin/ClpCholeskyBase.hpp>
#include <coin/ClpEventHandler.hpp>
#include <coin/ClpFactorization.hpp>
#include <coin/ClpInterior.hpp>
#include <coin/ClpSimplex.hpp>
#include <coin/CoinPackedMatrix.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

namespace amk {
namespace {

/// Clp's tolerances are absolute, and it asserts on huge numbers. A row is scaled down to this.
constexpr double largest_entry = 1e6;

constexpr int barrier_steps = 40;
/// Its dense arithmetic gets through so many numbers while the simplex method reads one.
constexpr double barrier_speed = 4;
/// What ordering the rows takes, for each two that share a column.
constexpr double effort_per_pair = 500;

/// Returns what each row was divided by.
std::vector<double> load_scaled(auto& clp, const LinearProgram& program) {
  std::vector<double> divisors;
  std::vector<double> weights;
  std::vector<double> least;
  std::vector<double> most;
  std::vector<double> costs(program.columns);
  std::vector<int> columns;
  std::vector<CoinBigIndex> starts{0};
  for (const LinearProgram::Row& row : program.rows) {
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
    double& divisor = divisors.emplace_back(1);
    for (const auto [column, weight] : program.entries_of(row)) {
      (weight < 0 ? lowest : highest) += weight;
      divisor = std::max(divisor, std::abs(static_cast<double>(weight)) / largest_entry);
    }
    const auto scaled = [&](std::int64_t number) { return static_cast<double>(number) / divisor; };
    if (&row == &program.rows.front()) {
      for (const auto [column, weight] : program.entries_of(row)) costs[column] = scaled(weight);
      continue;
    }
    for (const auto [column, weight] : program.entries_of(row)) {
      columns.push_back(static_cast<int>(column));
      weights.push_back(scaled(weight));
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
    least.push_back(row.at_least > lowest ? scaled(row.at_least) : -COIN_DBL_MAX);
    most.push_back(row.at_most < highest ? scaled(row.at_most) : COIN_DBL_MAX);
  }
  const CoinPackedMatrix by_rows(false, static_cast<int>(program.columns),
                                 static_cast<int>(least.size()), starts.back(), weights.data(),
                                 columns.data(), starts.data(), nullptr);
  const std::vector<double> ones(program.columns, 1);
  clp.loadProblem(by_rows, nullptr, ones.data(), costs.data(), least.data(), most.data());
  return divisors;
}

/// A count of steps would not do: one can take a thousand times another once the factors fill in.
class SimplexBudget final : public ClpEventHandler {
 public:
  explicit SimplexBudget(double effort) : left_(effort) {}
  ClpEventHandler* clone() const override { return new SimplexBudget(*this); }

  int event(Event kind) override {
    constexpr int go_on = -1;
    if (kind != endOfIteration) return go_on;
    left_ -= model_->numberRows() + model_->numberColumns() + model_->getNumElements() / 8.0 +
             model_->factorization()->numberElements() +
             std::pow(model_->factorization()->numberDense(), 3) / 100;
    return left_ > 0 ? go_on : 0;
  }

 private:
  double left_;
};

/// Gives up, as if out of memory, where the barrier method's steps would take too long.
class SparseCholesky final : public ClpCholeskyBase {
 public:
  explicit SparseCholesky(double effort) : effort_(effort) {}
  ClpCholeskyBase* clone() const override { return new SparseCholesky(*this); }

  int symbolic() override {
    if (const int failure = ClpCholeskyBase::symbolic()) return failure;
    return std::pow(size(), 2) / numberRows() * barrier_steps > effort_ ? 1 : 0;
  }

 private:
  double effort_;
};

/// The barrier method takes few steps where the simplex method crawls, as on a grid. If it
/// reaches the optimum, it replaces the simplex's duals and returns true.
bool try_barrier(const LinearProgram& program, ClpSimplex& clp, double effort) {
  double pairs = 0;
  for (int column = 0; column < clp.numberColumns(); ++column)
    pairs += std::pow(clp.matrix()->getVectorSize(column), 2);
  if (pairs * effort_per_pair > effort) return false;
  ClpInterior barrier;
  barrier.setLogLevel(0);
  load_scaled(barrier, program);
  barrier.setCholesky(new SparseCholesky(effort));
  barrier.setMaximumBarrierIterations(barrier_steps);
  if (barrier.primalDual() < 0 || !barrier.isProvenOptimal()) return false;
  std::copy_n(barrier.dualRowSolution(), clp.numberRows(), clp.dualRowSolution());
  return true;
}

}  // namespace

std::vector<double> find_duals(const LinearProgram& program, double effort, double first_share) {
  std::vector<double> duals(program.rows.size());
  duals[0] = 1;
  if (duals.size() == 1) return duals;
  ClpSimplex clp;
  clp.setLogLevel(0);
  const std::vector<double> divisors = load_scaled(clp, program);
  clp.setPerturbation(50);  // from the start, as 0-1 rows are very degenerate
  const auto try_simplex = [&](double share) {
    const SimplexBudget budget(share * effort);
    clp.passInEventHandler(&budget);
    clp.dual();
    return clp.isProvenOptimal() || clp.isProvenPrimalInfeasible();
  };
  if (!try_simplex(first_share) && !try_barrier(program, clp, barrier_speed * effort))
    try_simplex(1 - first_share);
  // Clp's duals and its ray have opposite signs.
  const std::unique_ptr<double[]> ray(clp.infeasibilityRay());
  if (ray) duals[0] = 0;
  for (std::size_t row = 1; row < duals.size(); ++row) {
    duals[row] =
        (ray ? ray[row - 1] : -clp.dualRowSolution()[row - 1]) * divisors[0] / divisors[row];
  }
  return duals;
}

}  // namespace amk
