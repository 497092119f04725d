#pragma once

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/cardinality/network/clause_buffer.hpp>
#include <amk/encoders/cardinality/network/stencil.hpp>
#include <amk/encoders/cardinality/network/walk.hpp>

#include <vector>

namespace amk::network {

/// Writes a plan's clauses. Walk says which wires imply which; this says what that is in literals.
class Writer : Walk<Writer, Term> {
 public:
  explicit Writer(int wire_width) : Walk(wire_width) {}

  /// Counts `x`, and prohibits whatever the root puts out.
  void write(const Node& root, Lits x, Builder& out);

  /// Makes a node's outputs from wires, for a larger circuit. A node that counts reads only `a`.
  /// A node that merges may make only every `step`th output.
  void write_part(const Node& node, const Term* a, const Term* b, int step, Term* outputs,
                  Builder& out);

 private:
  friend Walk;

  Term* start(int wires, Builder& out);
  void finish(Builder& out);

  // The gates that Walk asks for.
  void visit(const Node& node, const Call& call);
  Conclusion define(Term& wire);
  Conclusion prohibit(const Term& partner = {}) const;
  static Term join(const Term& a, const Term& b) { return both(a, b); }
  void clause(const Conclusion& end, const auto&... premises) { buffer_.add(end, premises...); }
  void clauses(const Conclusion& end, Wires a, Wires b, int count) {
    buffer_.add_pairs(end, a, b, count);
  }

  void visit_by_stencil(const Node& node, const Call& call);
  Stencil record(const Node& node, const Call& call);

  ClauseSink* sink_ = nullptr;
  Numbering numbering_;
  ClauseBuffer buffer_;
  Stencils stencils_;
  /// A stencil covers all that is below its node, so the nodes there need none.
  bool below_stencil_ = false;
  std::vector<Term> wires_;
};

}  // namespace amk::network
