#include <amk/solvers/z3_solver.hpp>

namespace amk {
namespace {

/// Z3's own optimiser, which takes the objective as soft constraints.
class Z3Optimizer final : public Z3Solver {
 public:
  Z3Optimizer() : Z3Solver({}), optimizer_(context()), best_(context()) {
    Z3_optimize_register_model_eh(context(), optimizer_, best_, this, [](void* self) {
      static_cast<Z3Optimizer*>(self)->tell_solution();
    });
  }

  void minimize(const NativeSum& objective, const OnModel& found) override {
    for (std::size_t index = 0; index < objective.literals.size(); ++index) {
      optimizer_.add_soft(term(~objective.literals[index]),
                          std::to_string(objective.weights[index]).c_str());
    }
    found_ = found;
  }

  /// Z3 may overrun its own time limit for long, so the worker's is the only one.
  void set_limits(const SolveLimits& /*limits*/) override {}

  Answer solve(std::span<const Lit> /*assumptions*/) override {
    const z3::check_result result = optimizer_.check();
    if (failure_) std::rethrow_exception(failure_);
    if (result == z3::unsat) return Answer::unsat;
    if (result == z3::unknown) {
      throw SolverError(std::string("Z3 gave up: ") +
                        Z3_optimize_get_reason_unknown(context(), optimizer_));
    }
    best_ = optimizer_.get_model();
    return Answer::sat;
  }

  Effort effort() override { return {}; }
  z3::model smt_model() const override { return best_; }

 private:
  void require(const z3::expr& fact) override { optimizer_.add(fact); }

  /// No exception may pass through Z3.
  void tell_solution() {
    try {
      if (!failure_) found_(model());
    } catch (...) {
      failure_ = std::current_exception();
      context().interrupt();
    }
  }

  z3::optimize optimizer_;
  z3::model best_;
  OnModel found_;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<Solver> make_z3_optimizer() { return std::make_unique<Z3Optimizer>(); }

}  // namespace amk
