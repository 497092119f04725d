#pragma once

#include <amk/engine/exchange.hpp>
#include <amk/engine/translation.hpp>
#include <amk/search/search.hpp>

namespace amk {

/// One worker's part in the context's Exchange. It cuts long calls of the solver into steps, and
/// between them tells what that has fixed and takes in what the others have found.
class Sharing {
 public:
  /// Borrows both.
  Sharing(const Translation& translation, ObservedSolver& solver);

  /// For any solution: the solver's own call.
  Answer solve(std::span<const Lit> assumptions);
  /// For the best one: Search::solve(). The search's penalty is that of `objective`.
  Answer solve(Search& search, const Objective& objective, std::span<const Lit> assumptions,
               Work until);

 private:
  Work interval_after(Work work) const;
  void tell_units();
  void take_units(std::span<const Lit> units, ClauseStore& clauses);
  bool take_solution(Search& search, std::span<const Lit> assumptions);
  bool share(Search& search, const Objective& objective, std::span<const Lit> assumptions);

  const Translation& translation_;
  ObservedSolver& solver_;
  const Exchange& exchange_;
  /// The stated variables in the formula, and those of them that are not known to be fixed.
  std::vector<Lit> variables_;
  std::vector<Lit> open_;
  std::size_t units_taken_ = 0;
  Work next_stop_ = 0;
};

}  // namespace amk
