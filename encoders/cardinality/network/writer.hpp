#pragma once

#include <amk/encoders/cardinality/network/stencil.hpp>

namespace amk::network {

/// Writes a plan's clauses. Walk says which wires imply which; this says what that is in literals.
class Writer : Walk<Writer, Wire> {
 public:
  explicit Writer(int wire_width) : Walk(wire_width) {}

  /// Both make the node's outputs. A merge with no cap makes only every `step`th.
  void count(const Node& node, Lits x, Wire* outputs, Builder& out);
  void merge(const Node& node, const Wire* a, const Wire* b, int step, Wire* outputs, Builder& out);

 private:
  friend Walk;

  Wire* start(int wires, Builder& out);
  Stencil record(const Node& node, const Call& call);

  // The gates that Walk asks for.
  void visit(const Node& node, const Call& call);
  Conclusion define(Wire& wire) {
    const Lit variable = out_->fresh();
    wire = Wire::of(variable);
    return Conclusion::of(variable);
  }
  Conclusion prohibit(const Wire& partner = always) const { return out_->broken(partner); }
  static Wire join(const Wire& a, const Wire& b) { return a & b; }
  void clause(const Conclusion& end, const auto&... premises) { out_->clause(end, premises...); }
  /// On copies, which can stay in registers while the clauses are stored.
  void clauses(Conclusion end, Wires a, Wires b, int count) {
    Builder out = *out_;
    for (int i = 0; i < count; ++i) out.clause(end, a[i], b[i]);
  }

  Builder* out_ = nullptr;
  Stencils stencils_;
  /// A stencil covers all that is below its node, so the nodes there need none.
  bool below_stencil_ = false;
  // Kept for their memory.
  std::vector<Wire> wires_;
  ClauseStore recorded_;
};

}  // namespace amk::network
