#pragma once

#include <amk/bench/cases/amk_cases.hpp>

namespace amk {

/// A CNF that another tool made of a model, whose variables keep their numbers.
struct ReadyFormula {
  /// Throws InputError unless the file holds clauses alone.
  explicit ReadyFormula(std::string file);

  /// Loads and solves the formula, and holds its solution against the model. Borrows this object.
  Job job_on(const NamedModel& model, const SolverSpec& solver) const;

  std::string path;
  Model cnf;
};

}  // namespace amk
