#pragma once

#include <amk/solvers/solver_spec.hpp>

#include <z3++.h>

namespace amk {

/// Takes clauses like any solver, and also cardinality constraints and SMT terms.
class Z3Solver : public Solver {
 public:
  /// QF_FD is Z3's SAT core: on clauses 1.7 times as fast as its default solver. An empty `logic`
  /// gives the default solver.
  explicit Z3Solver(const SolverOptions& options, const std::string& logic = "QF_FD");

  void expect_one_formula() override;
  void load(const ClauseStore& clauses, int variables) override;
  /// Z3 compiles these to clauses unless the option cardinality.solver is true.
  void load_sums(std::vector<NativeSum>& sums) override;
  void load_terms(std::vector<const z3::expr*>& terms) override;
  std::vector<Lit> core(std::vector<Lit> assumptions) override;
  void set_limits(const SolveLimits& limits) override;
  Answer solve(std::span<const Lit> assumptions) override;
  Assignment model() override;
  Effort effort() override;

  /// Forgets the formula, the effort and any promise. The options and the context, which is slow to
  /// make, stay.
  void reset();

  z3::context& context() { return context_; }
  /// After `sat`. Evaluate with model completion, or an unconstrained variable has no value.
  virtual z3::model smt_model() const { return solver_.get_model(); }

 protected:
  virtual void require(const z3::expr& fact) { solver_.add(fact); }
  const z3::expr& term(Lit lit) const;

 private:
  void restart(bool eliminates);
  void require_incremental() const;
  void finish_loading();
  void set(const std::string& name, const std::string& text);
  void add(const NativeSum& sum);
  z3::expr weighted_fact(const NativeSum& sum);

  z3::context context_;
  z3::solver solver_;
  /// Always set together, as Z3 puts some that are left out back to their defaults.
  z3::params params_;
  bool is_sat_core_;
  /// What the user's options say, if anything.
  std::optional<bool> must_eliminate_;
  bool eliminates_ = false;
  bool has_solved_ = false;
  /// Variable v at 2(v-1), its negation next to it.
  std::vector<z3::expr> terms_;
  bool limited_ = false;
};

std::unique_ptr<Solver> make_z3_optimizer();

}  // namespace amk
