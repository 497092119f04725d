#pragma once

#include <amk/search/observed_solver.hpp>
#include <amk/simplify/fact.hpp>

namespace amk {

/// What a pass reads.
struct PassInput {
  /// Flat.
  const Model& model;
  const Context& context;
  /// Whether rows with unequal weights may be touched.
  bool weighted_too;
  /// Whether the caller wants no more once there is a Fact::Solution.
  bool solution_will_do;
  /// Gives a solver the clauses of some plain rows, in the encodings that the formula will have.
  std::function<void(const Model&, ObservedSolver&)> load;
};

/// Runs each pass in turn, and changes nothing: see with_facts().
Facts simplify(const PassInput& input);

}  // namespace amk
