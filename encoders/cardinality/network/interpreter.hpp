#pragma once

#include <amk/encoders/cardinality/network/term.hpp>
#include <amk/encoders/cardinality/network/walk.hpp>
#include <amk/encoders/cardinality/proof/meanings.hpp>

#include <vector>

namespace amk::network {

/// A wire as a proof sees it. A wire may overstate and may be several literals, so a count of wires
/// is a count of their `exact` literals, which they imply.
struct ExactTerm : Term {
  int exact = 0;
  /// In a merge: the least value of its operand for which it is true.
  int rank = 0;
  /// In a merge: that its exact literal implies that of the wire before.
  Proof::Id follows = 0;
};

/// Gives the variables of a plan their meanings. It walks the plan as Writer does, and so numbers
/// them alike. An output says that so many of its node's inputs, or operands' wires, are true.
class Interpreter : Walk<Interpreter, ExactTerm> {
 public:
  /// A number in unary, with the wires that `made` tells of.
  struct Operand {
    Subtotal number;
    Demand made;
  };

  /// The plan's variables follow `used`.
  Interpreter(int wire_width, Meanings& meanings, int used)
      : Walk(wire_width), meanings_(meanings), first_(used + 1), used_(used) {}

  /// Both return the number that the outputs speak of. With no node, nothing is put out.
  Subtotal count(const Node* node, std::span<const Lit> inputs);
  Subtotal merge(const Node& node, const Operand& a, const Term* a_wires, const Operand& b,
                 const Term* b_wires, int step);

 private:
  friend Walk;

  /// A node that is being walked.
  struct Visit {
    const Node& node;
    const Call& call;
    /// What its children count.
    Subtotal a = {};
    Subtotal b = {};
    Subtotal total = {};
    /// Of `pairs` and `grid`: that the children's inputs count no more than the node's own.
    Proof::Sum within_a = {};
    Proof::Sum within_b = {};
  };

  // The gates that Walk asks for.
  void descend(const Merge& child, const Call& call);
  int define(ExactTerm& wire);
  static int prohibit(const ExactTerm& /*partner*/ = {}) { return 0; }
  static ExactTerm join(const Term& a, const Term& b) { return {both(a, b)}; }
  static void clause(const auto&... /*parts*/) {}
  static void clauses(const auto&... /*parts*/) {}

  Proof& proof() { return *meanings_.proof(); }
  Visit run(const Node& node, const Call& call);
  void define_outputs(const Node& node, const Call& call, Subtotal number, int skipped);
  bool lacks_meaning(const Term& wire) const;
  Lit exact(const Term& wire, Subtotal number, int value);
  Proof::Id within(Subtotal number, std::span<const ExactTerm> digits);
  Subtotal count_of(std::span<const ExactTerm> wires);

  Subtotal count(const Node* node, int size, const Call& call);
  void interpret_pairs(Visit& visit);
  void interpret_grid(Visit& visit);

  std::vector<ExactTerm> exact_digits(const Operand& operand, Wires wires);
  void merge_counts(const Node& node, Call call, Subtotal total, const Operand& of_a,
                    const Operand& of_b);
  Subtotal merge_wires(const Merge& merge, Call call, std::span<const ExactTerm> a,
                       std::span<const ExactTerm> b);
  std::vector<ExactTerm> every_other(Wires wires, int size);
  void note_order(std::span<const ExactTerm> wires, std::span<const ExactTerm> read,
                  Subtotal number);
  void note_lead(const ExactTerm& wire, std::span<const ExactTerm> wires, Subtotal number);
  Subtotal add_halves(const Visit& visit);
  void force(const ExactTerm& skipped, Subtotal merged, const Node& node);

  Meanings& meanings_;
  int first_;
  int used_;
  Visit* visit_ = nullptr;
  /// Whether each wire of a merge's second operand implies those of the first up to its rank.
  bool is_led_ = false;
};

}  // namespace amk::network
