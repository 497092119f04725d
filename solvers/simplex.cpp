#include <amk/solvers/simplex.hpp>

#include <coin/ClpCholeskyBase.hpp>
#include <coin/ClpEventHandler.hpp>
#include <coin/ClpFactorization.hpp>
#include <coin/ClpInterior.hpp>
#include <coin/ClpSimplex.hpp>

#include <cmath>
#include <utility>

namespace amk {
namespace {

/// The bits of ClpSimplex::dual()'s second argument.
constexpr int keep_work_areas = 1;
constexpr int reuse_factorization = 2;
constexpr int skip_unchanged = 4;

constexpr int barrier_steps = 40;
/// Its dense arithmetic gets through so many numbers while the simplex method reads one.
constexpr double barrier_speed = 4;
/// What ordering the rows takes, for each two that share a column.
constexpr double effort_per_pair = 500;

/// What a call reads before its first step.
double effort_to_start(const ClpSimplex& clp) {
  return 3000 + 25.0 * (clp.numberRows() + clp.numberColumns()) + 2.0 * clp.getNumElements();
}

/// A count of steps would not do: one can take a thousand times another once the factors fill in.
class StepMeter final : public ClpEventHandler {
 public:
  StepMeter(double& effort, const double& limit) : effort_(&effort), limit_(&limit) {}
  ClpEventHandler* clone() const override { return new StepMeter(*this); }

  int event(Event kind) override {
    constexpr int go_on = -1;
    if (kind != endOfIteration) return go_on;
    *effort_ += 500 + model_->numberRows() + model_->numberColumns() +
                model_->getNumElements() / 4.0 + model_->factorization()->numberElements() +
                std::pow(model_->factorization()->numberDense(), 3) / 100;
    return *effort_ < *limit_ ? go_on : 0;
  }

 private:
  double* effort_;
  const double* limit_;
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

}  // namespace

Simplex::Simplex(std::span<const double> costs) : clp_(std::make_unique<ClpSimplex>()) {
  clp_->setLogLevel(0);
  const std::vector<CoinBigIndex> starts(costs.size() + 1);
  const std::vector<double> ones(costs.size(), 1);
  clp_->loadProblem(static_cast<int>(costs.size()), 0, starts.data(), nullptr, nullptr, nullptr,
                    ones.data(), costs.data(), nullptr, nullptr);
  clp_->scaling(0);
  clp_->setPerturbation(50);  // from the start, as 0-1 rows are very degenerate
  // As under Cbc: no check of the matrix, no last factorization, and memory is kept between calls.
  // It then gives no ray unless asked by 32.
  clp_->setSpecialOptions(32 | 64 | 128 | 1024 | 4096 | 32768);
  clp_->factorization()->setPersistenceFlag(1);
  const StepMeter meter(effort_, effort_limit_);
  clp_->passInEventHandler(&meter);
}

Simplex::~Simplex() = default;

void Simplex::add(std::span<const Row> rows) {
  std::vector<double> least;
  std::vector<double> most;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> weights;
  for (const Row& row : rows) {
    least.push_back(row.at_least);
    most.push_back(row.is_equality ? row.at_least : COIN_DBL_MAX);
    columns.insert(columns.end(), row.columns.begin(), row.columns.end());
    weights.insert(weights.end(), row.weights.begin(), row.weights.end());
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
  }
  clp_->addRows(static_cast<int>(rows.size()), least.data(), most.data(), starts.data(),
                columns.data(), weights.data());
  is_factorized_ = false;
}

void Simplex::remove(std::span<const int> rows) {
  clp_->deleteRows(static_cast<int>(rows.size()), rows.data());
  is_factorized_ = false;
}

void Simplex::bound(std::size_t column, double lowest, double highest) {
  clp_->setColumnBounds(static_cast<int>(column), lowest, highest);
}

Simplex::Status Simplex::solve(std::uint64_t effort, int steps) {
  effort_ += (is_factorized_ ? 1 : 3) * effort_to_start(*clp_);
  effort_limit_ = effort_ + static_cast<double>(effort);
  clp_->setMaximumIterations(steps);
  if (!is_factorized_) clp_->setWhatsChanged(0);
  clp_->dual(0, keep_work_areas | (is_factorized_ ? reuse_factorization | skip_unchanged : 0));
  is_factorized_ = clp_->isProvenOptimal() && clp_->getNumElements() > 0;
  if (clp_->isProvenOptimal()) return Status::optimal;
  if (clp_->isProvenPrimalInfeasible()) return Status::infeasible;
  return clp_->status() == 3 || clp_->status() == 5 ? Status::unfinished : Status::failed;
}

bool Simplex::try_barrier(std::uint64_t effort) {
  const double allowed = barrier_speed * static_cast<double>(effort);
  double pairs = 0;
  for (int column = 0; column < clp_->numberColumns(); ++column)
    pairs += std::pow(clp_->matrix()->getVectorSize(column), 2);
  if (pairs * effort_per_pair > allowed) return false;
  ClpInterior barrier;
  barrier.setLogLevel(0);
  barrier.loadProblem(*clp_->matrix(), clp_->columnLower(), clp_->columnUpper(), clp_->objective(),
                      clp_->rowLower(), clp_->rowUpper());
  barrier.setCholesky(new SparseCholesky(allowed));
  barrier.setMaximumBarrierIterations(barrier_steps);
  if (barrier.primalDual() < 0 || !barrier.isProvenOptimal()) return false;
  std::copy_n(barrier.dualRowSolution(), clp_->numberRows(), clp_->dualRowSolution());
  return true;
}

std::uint64_t Simplex::take_effort() {
  return static_cast<std::uint64_t>(std::exchange(effort_, 0));
}

double Simplex::cost() const { return clp_->objectiveValue(); }

std::span<const double> Simplex::values() const {
  return {clp_->getColSolution(), static_cast<std::size_t>(clp_->numberColumns())};
}

std::span<const double> Simplex::duals() const {
  return {clp_->getRowPrice(), static_cast<std::size_t>(clp_->numberRows())};
}

std::vector<double> Simplex::ray() const {
  std::vector<double> multipliers(duals().size());
  const std::unique_ptr<double[]> ray(clp_->infeasibilityRay());
  // Clp's duals and its ray have opposite signs.
  for (std::size_t row = 0; ray && row < multipliers.size(); ++row) multipliers[row] = -ray[row];
  return multipliers;
}

bool Simplex::is_loose(std::size_t row) const {
  return clp_->getRowStatus(static_cast<int>(row)) == ClpSimplex::basic;
}

std::vector<int> Simplex::basic_columns() {
  if (!is_factorized_) return {};
  std::vector<int> columns(duals().size());
  clp_->getBasics(columns.data());
  return columns;
}

std::vector<double> Simplex::tableau_row(std::size_t place) {
  std::vector<double> multipliers(duals().size());
  clp_->getBInvRow(static_cast<int>(place), multipliers.data());
  effort_ += 4.0 * clp_->numberRows() + clp_->factorization()->numberElements();
  return multipliers;
}

Simplex::Basis Simplex::basis() const {
  return {clp_->statusArray(), clp_->statusArray() + values().size() + duals().size()};
}

void Simplex::restore(const Basis& basis) {
  clp_->copyinStatus(basis.data());
  is_factorized_ = false;
}

}  // namespace amk
