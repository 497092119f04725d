#pragma once

#include <amk/bench/cases/amk_cases.hpp>

namespace amk {

/// A CNF that another tool made of a model, whose variables keep their numbers.
class ReadyFormula {
 public:
  /// Throws InputError unless the file holds clauses alone.
  explicit ReadyFormula(std::string path);

  const std::string& path() const { return path_; }
  std::string fingerprint() const;
  void write(std::FILE* file) const;
  /// Loads and solves the formula, and holds its solution against the model. Borrows this object.
  Case case_on(const NamedModel& model, const SolverSpec& solver) const;

 private:
  Answer solve(const Model& model, const SolverSpec& solver, const Context& context) const;

  std::string path_;
  Model cnf_;
};

}  // namespace amk
