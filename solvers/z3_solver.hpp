#pragma once

#include <amk/solvers/solver_spec.hpp>

#include <z3++.h>

namespace amk {

/// Takes clauses like any solver, and also cardinality constraints and SMT terms.
class Z3Solver final : public Solver {
 public:
  /// QF_FD is Z3's SAT core: on clauses 1.7 times as fast as its default solver. An empty `logic`
  /// gives the default solver.
  explicit Z3Solver(const SolverOptions& options, const std::string& logic = "QF_FD");

  void load(const ClauseStore& clauses, int variables) override;
  /// Z3 compiles these to clauses unless the option cardinality.solver is true.
  void load_sums(std::vector<NativeSum>& sums) override;
  void load_terms(std::vector<const z3::expr*>& terms) override;
  void set_limits(const SolveLimits& limits) override;
  Answer solve() override;
  Assignment model() override;
  Effort effort() override;

  /// Forgets the formula and the effort. The options and the context, which is slow to make, stay.
  void reset();

  z3::context& context() { return context_; }
  /// After `sat`. Evaluate with model completion, or an unconstrained variable has no value.
  z3::model smt_model() const { return solver_.get_model(); }

 private:
  void set(const std::string& name, const std::string& text);
  void add(const NativeSum& sum);
  const z3::expr& term(Lit lit) const;

  z3::context context_;
  z3::solver solver_;
  /// Variable v at 2(v-1), its negation next to it.
  std::vector<z3::expr> terms_;
  bool limited_ = false;
};

}  // namespace amk
