#pragma once

#include <amk/encoders/cardinality/propagator.hpp>
#include <amk/encoders/cardinality/verifier.hpp>

namespace amk {

/// A set of variables: bit v-1 stands for variable v.
using VariableBits = std::uint32_t;

enum class Checks { meaning, propagation, both };

/// Leaves each variable open, true or false in turn, and compares what propagation and search find
/// in the clauses with their definition. That gives `variables()`, whether any solution is
/// `possible(trues, falses)`, and for messages its `text()` and a literal's `name(lit)`.
template <class Definition>
class AssignmentWalk {
 public:
  AssignmentWalk(Definition definition, Checks checks, const ClauseStore& clauses, int variables,
                 Findings& findings)
      : definition_(std::move(definition)),
        checks_(checks),
        propagator_(clauses, variables),
        findings_(findings) {}

  void run(int variable = 1, VariableBits trues = 0, VariableBits falses = 0) {
    const bool is_settled = propagator_.in_conflict() || findings_.strength == Strength::weak;
    if (checks_ == Checks::propagation && is_settled) return;
    if (variable > definition_.variables()) return check(trues, falses);
    if (checks_ != Checks::meaning) run(variable + 1, trues, falses);
    for (const Lit lit : {Lit(variable), Lit(-variable)}) {
      assumed_.push_back(lit);
      propagator_.assume(lit);
      lit.negative() ? run(variable + 1, trues, falses | bit_of(variable))
                     : run(variable + 1, trues | bit_of(variable), falses);
      propagator_.retract();
      assumed_.pop_back();
    }
  }

 private:
  static VariableBits bit_of(int variable) { return VariableBits{1} << (variable - 1); }

  void check(VariableBits trues, VariableBits falses) {
    ++findings_.assignments;
    const bool possible = definition_.possible(trues, falses);
    if (checks_ != Checks::propagation && std::ssize(assumed_) == definition_.variables() &&
        findings_.fault.empty() && propagator_.satisfiable() != possible) {
      findings_.fault = example(possible ? "are unsatisfiable, though the constraint holds"
                                         : "are satisfiable, though the constraint is broken");
    }
    if (checks_ == Checks::meaning || propagator_.in_conflict()) return;
    if (!possible) return weaken(Strength::weak, "find no conflict");
    if (findings_.strength == Strength::arc_consistent) check_forced(trues, falses);
  }

  void check_forced(VariableBits trues, VariableBits falses) {
    for (int variable = 1; variable <= definition_.variables(); ++variable) {
      const Lit lit(variable);
      if (propagator_.is_true(lit) || propagator_.is_true(~lit)) continue;
      const bool can_be_true = definition_.possible(trues | bit_of(variable), falses);
      if (can_be_true && definition_.possible(trues, falses | bit_of(variable))) continue;
      return weaken(Strength::detects_conflicts,
                    "do not propagate " + definition_.name(can_be_true ? lit : ~lit));
    }
  }

  void weaken(Strength strength, std::string_view what) {
    if (strength >= findings_.strength) return;
    findings_.strength = strength;
    findings_.weakness = example(what);
  }

  std::string example(std::string_view what) const {
    std::string text = definition_.text() + ": given";
    for (const Lit lit : assumed_) text += " " + definition_.name(lit);
    return text.append(assumed_.empty() ? " nothing" : "").append(", the clauses ").append(what);
  }

  Definition definition_;
  Checks checks_;
  Propagator propagator_;
  Findings& findings_;
  std::vector<Lit> assumed_;
};

}  // namespace amk
