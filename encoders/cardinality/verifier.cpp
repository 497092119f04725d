#include <amk/encoders/cardinality/propagator.hpp>
#include <amk/encoders/cardinality/verifier.hpp>

namespace amk {
namespace {

/// Leaves each variable open, true or false in turn, and compares what propagation and search find
/// with what counting says.
class AssignmentWalk {
 public:
  AssignmentWalk(const Shape& shape, const ClauseStore& clauses, int variables, Findings& findings)
      : shape_(shape),
        n_(static_cast<int>(shape.n)),
        last_(n_ + int{shape.guarded}),
        propagator_(clauses, variables),
        findings_(findings) {}

  void from(int variable) {
    if (variable > last_) return check();
    from(variable + 1);
    for (const Lit lit : {Lit(variable), Lit(-variable)}) {
      assumed_.push_back(lit);
      propagator_.assume(lit);
      from(variable + 1);
      propagator_.retract();
      assumed_.pop_back();
    }
  }

 private:
  bool reachable(int trues, int falses) const {
    return std::max<std::int64_t>(trues, shape_.at_least) <=
           std::min<std::int64_t>(n_ - falses, shape_.at_most);
  }

  void check() {
    ++findings_.assignments;
    int trues = 0;
    int falses = 0;
    std::optional<bool> enforced = shape_.guarded ? std::nullopt : std::optional(true);
    for (const Lit lit : assumed_) {
      if (lit.var().number() > n_) {
        enforced = !lit.negative();
      } else {
        ++(lit.negative() ? falses : trues);
      }
    }
    const bool possible = reachable(trues, falses);
    if (std::ssize(assumed_) == last_) check_meaning(possible || enforced == false);

    if (enforced == false || (possible && !enforced)) return;
    if (!enforced) return expect(Lit(-last_));
    if (!possible) {
      if (!propagator_.in_conflict()) weaken(Strength::weak, "find no conflict");
      return;
    }
    for (int variable = 1; variable <= n_; ++variable) {
      if (!reachable(trues + 1, falses)) expect_unless_assumed(Lit(-variable));
      if (!reachable(trues, falses + 1)) expect_unless_assumed(Lit(variable));
    }
  }

  void check_meaning(bool holds) {
    if (!findings_.fault.empty() || propagator_.satisfiable() == holds) return;
    findings_.fault = example(holds ? "are unsatisfiable, though the constraint holds"
                                    : "are satisfiable, though the constraint is broken");
  }

  // An assumption against `lit` is part of the counts already, so it forces nothing.
  void expect_unless_assumed(Lit lit) {
    if (!propagator_.is_true(lit) && std::ranges::find(assumed_, ~lit) == assumed_.end()) {
      expect(lit);
    }
  }

  void expect(Lit lit) {
    if (propagator_.is_true(lit) || findings_.strength != Strength::arc_consistent) return;
    weaken(Strength::detects_conflicts, "do not propagate " + name(lit));
  }

  void weaken(Strength strength, std::string_view what) {
    if (strength >= findings_.strength) return;
    findings_.strength = strength;
    findings_.weakness = example(what);
  }

  std::string name(Lit lit) const {
    const int variable = lit.var().number();
    return (lit.negative() ? "-" : "") + (variable > n_ ? "g" : "x" + std::to_string(variable));
  }

  std::string example(std::string_view what) const {
    std::string text = to_string(shape_) + (shape_.guarded ? " if g" : "") + ": given";
    for (const Lit lit : assumed_) text += " " + name(lit);
    return text.append(assumed_.empty() ? " nothing" : "").append(", the clauses ").append(what);
  }

  Shape shape_;
  int n_;
  int last_;
  Propagator propagator_;
  std::vector<Lit> assumed_;
  Findings& findings_;
};

void verify_shape(Encoder& encoder, const Shape& shape, Findings& findings) {
  const int n = static_cast<int>(shape.n);
  const std::vector<Lit> inputs = first_variables(n);
  const Constraint constraint = between(shape.at_least, shape.at_most, inputs);
  const int own = n + int{shape.guarded};
  VariablePool pool(own);
  ClauseStore clauses;
  encoder.encode(shape.guarded ? constraint.only_if(Var(own)) : constraint, pool, clauses);

  int highest = own;
  for (const int word : clauses.words()) highest = std::max({highest, word, -word});
  const FormulaSize built{static_cast<std::uint64_t>(highest - own), clauses.clauses(),
                          clauses.literals()};
  if (built != encoder.size(shape) && findings.fault.empty()) {
    findings.fault = to_string(shape) + ": the formula does not have the predicted size";
  }
  verify_formula(shape, clauses, highest, findings);
}

}  // namespace

std::string_view to_string(Strength strength) {
  if (strength == Strength::arc_consistent) return "arc-consistent";
  return strength == Strength::detects_conflicts ? "detects conflicts" : "weak";
}

void verify_formula(const Shape& shape, const ClauseStore& clauses, int variables,
                    Findings& findings) {
  ++findings.formulas;
  AssignmentWalk(shape, clauses, variables, findings).from(1);
}

Findings verify_encoding(const Encoding& encoding, int max_n) {
  Encoder encoder(encoding);
  Findings findings;
  for (int n = 0; n <= max_n && findings.fault.empty(); ++n) {
    for (const bool guarded : {false, true}) {
      // Up to n + 1, and down to one below the lower bound, to take in the impossible ones.
      for (int least = 0; least <= n + 1; ++least) {
        for (int most = least - 1; most <= n; ++most) {
          const Shape shape{n, least, most, guarded};
          if (encoder.accepts(shape)) verify_shape(encoder, shape, findings);
        }
      }
    }
  }
  return findings;
}

}  // namespace amk
