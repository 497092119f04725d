#pragma once

#include <amk/cnf/clause_store.hpp>

#include <vector>

namespace amk {

/// Unit propagation, and a plain search on top of it. It lets the verifier do without a solver,
/// whose own reasoning would hide what the clauses alone achieve.
class Propagator {
 public:
  /// Propagates the formula's own units.
  Propagator(const ClauseStore& clauses, int variables);

  bool in_conflict() const { return conflict_; }
  bool is_true(Lit lit) const { return values_[slot(lit.dimacs())] != 0; }

  /// Opens a level, makes `lit` true and propagates.
  void assume(Lit lit);
  /// Takes back the last assume().
  void retract();

  /// Whether what has been assumed extends to a model.
  bool satisfiable();

 private:
  struct Level {
    std::size_t trail_size;
    bool conflict;
  };

  static std::size_t slot(int lit) {
    return lit > 0 ? 2 * static_cast<std::size_t>(lit) : 2 * static_cast<std::size_t>(-lit) + 1;
  }
  void make_true(int lit);
  void inspect(std::size_t clause);
  void propagate(std::size_t from);
  /// A literal to try, from a clause that is false if all open variables are; 0 if there is none.
  int find_choice() const;
  /// Takes back the last choice, and adds the clause of the conflict's first unique implication
  /// point (Marques-Silva and Sakallah 1996).
  void learn();

  /// The clauses without repeated literals, each closed by 0.
  std::vector<int> words_;
  /// For each literal, where the clauses that hold it start.
  std::vector<std::vector<std::size_t>> occurrences_;
  std::vector<char> values_;
  /// The clause that made each literal true, and the one that is false in a conflict.
  std::vector<std::size_t> reasons_;
  std::size_t falsified_ = 0;
  std::vector<int> trail_;
  std::vector<Level> levels_;
  bool conflict_ = false;
};

}  // namespace amk
