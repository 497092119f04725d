#include <amk/solvers/linear_program.hpp>

#include <ClpSimplex.hpp>
#include <CoinPackedMatrix.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

namespace amk {
namespace {

/// Clp's tolerances are absolute, and it asserts on huge numbers. A row is scaled down to this.
constexpr double largest_entry = 1e6;

/// Returns what each row was divided by.
std::vector<double> load_scaled(ClpSimplex& clp, const LinearProgram& program) {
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

}  // namespace

std::vector<double> find_duals(const LinearProgram& program, int steps) {
  std::vector<double> duals(program.rows.size());
  duals[0] = 1;
  if (duals.size() == 1) return duals;
  ClpSimplex clp;
  clp.setLogLevel(0);
  const std::vector<double> divisors = load_scaled(clp, program);
  clp.setMaximumIterations(steps);
  clp.setPerturbation(50);  // from the start, as 0-1 rows are very degenerate
  clp.dual();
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
