#pragma once

#include <amk/cnf/proof.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>
#include <amk/problems/model.hpp>

#include <variant>

namespace amk {

/// Something that a pass has learned about a flat model, and that holds in all of its solutions.
/// Under a proof the pass also derives it there.
struct Fact {
  struct NoSolution {};
  /// It changes nothing, but may spare the solver.
  struct Solution {
    Assignment values;
  };
  struct Fixed {
    /// Sorted.
    std::vector<Lit> true_literals;
  };
  struct ImpliedSum {
    std::vector<WeightedLit> terms;
    Weight at_most;
  };
  /// One side of a row, said anew. The row goes, so each of its sides must have such a fact.
  struct Rewritten {
    Row row;
    /// What the cores say, and the counters over them. Their new variables come after the model's
    /// and those of earlier facts, and end at `variables`.
    ClauseStore clauses;
    int variables;
    /// What is left to add up, and the most that it may come to.
    SumTree rest;
    Weight room;
    /// How many clauses a totalizer for that is worth.
    std::uint64_t worthwhile_clauses;
  };

  std::variant<NoSolution, Solution, Fixed, ImpliedSum, Rewritten> claim;
  /// The claim in words.
  std::string statement;
  /// The rows that it follows from. None means all of them: a solver does not tell which it used.
  std::optional<std::vector<Row>> reason = std::nullopt;
  std::string_view pass = {};
};

using Facts = std::vector<Fact>;

/// The first claim of that kind, or null.
template <class Claim>
const Claim* find_claim(const Facts& facts) {
  for (const Fact& fact : facts) {
    if (const Claim* const claim = std::get_if<Claim>(&fact.claim)) return claim;
  }
  return nullptr;
}

/// The constraint without the literals that the facts have fixed. It borrows `storage`. A proof
/// that held the constraint then holds this too.
WeightedConstraint without_fixed(const WeightedConstraint& constraint, const Facts& facts,
                                 Proof* proof, std::vector<WeightedLit>& storage);

/// The plain rows of the model with the facts put in, and without the rows `left_out`. It lacks the
/// bound on the `rest` of each Rewritten fact, which the caller must add.
Model with_facts(const Model& model, const Facts& facts, Proof* proof,
                 std::vector<Row> left_out = {});

}  // namespace amk
