// From wires to clauses. A wire says "this count is s or more", and is a conjunction of literals.
// There are three gates:
//
//   define     premises imply a new variable, which is then the wire
//   join       a wire that only one clause would define is that clause's premises: no variable
//   prohibit   the premises are not all true, unless the guard is false
//
// Implications run one way, from the inputs to the bound. A wire may thus overstate its count but
// never understate it, and that is all that "at most k" needs.

#include <amk/encoders/cardinality/network/writer.hpp>

#include <utility>

namespace amk::network {

inline Conclusion Writer::define(Term& wire) {
  const Lit variable(++numbering_.used);
  wire = Term::of(variable);
  return Conclusion::of(variable);
}

inline Conclusion Writer::prohibit(const Term& partner) const {
  return Conclusion::against(partner, numbering_.escape);
}

void Writer::write(const Node& root, Lits x, Builder& out) {
  Term* const inputs = start(root.size + root.demand.wires() + root.scratch, out);
  for (int i = 0; i < x.size(); ++i) inputs[i] = Term::of(x[i]);
  walk(root, inputs, inputs + root.size);
  finish(out);
}

void Writer::write_part(const Node& node, const Term* a, const Term* b, int step, Term* outputs,
                        Builder& out) {
  expand(node, {{a}, {b}, outputs, start(node.scratch, out), nullptr, step});
  finish(out);
}

/// Sets every member anew, as an exception may have ended the last call anywhere.
Term* Writer::start(int wires, Builder& out) {
  sink_ = &out.sink();
  numbering_ = {out.guard() ? -out.guard()->dimacs() : 0, out.used()};
  buffer_.start(sink_);
  below_stencil_ = false;
  wires_.resize(std::max(wires_.size(), static_cast<std::size_t>(wires)));
  return wires_.data();
}

void Writer::finish(Builder& out) {
  buffer_.flush();
  out.fresh(numbering_.used - out.used());
}

inline void Writer::visit(const Node& node, const Call& call) {
  // Partners are not among a node's inputs, so a stencil has no place for them.
  if (Stencils::suit(node) && !below_stencil_ && call.partners == nullptr) {
    visit_by_stencil(node, call);
  } else {
    expand(node, call);
  }
}

void Writer::visit_by_stencil(const Node& node, const Call& call) {
  const Stencils::Inputs inputs{node, call.a, call.b};
  Stencil* const stencil = stencils_.find(node, inputs, numbering_.escape != 0, wire_width() > 1);
  below_stencil_ = true;
  if (stencil == nullptr) {
    expand(node, call);
  } else {
    buffer_.flush();
    if (stencil->words.empty()) *stencil = record(node, call);
    stencils_.copy(*stencil, inputs, numbering_, call.out, *sink_);
  }
  below_stencil_ = false;
}

/// Walks the node as ever, but on placeholders, and keeps the clauses from the sink.
Stencil Writer::record(const Node& node, const Call& call) {
  const Numbering real = std::exchange(numbering_, {int{numbering_.escape != 0}, 1});
  const std::vector<Term> inputs = Stencils::placeholders({node, call.a, call.b}, numbering_.used);
  std::vector<Term> outputs(static_cast<std::size_t>(node.demand.wires()));
  buffer_.start(nullptr);
  expand(node, {{inputs.data()}, {inputs.data() + node.split}, outputs.data(), call.scratch});

  const auto words = buffer_.words();
  Stencil stencil{{words.begin(), words.end()}, buffer_.clauses(), outputs, numbering_.used};
  buffer_.start(sink_);
  numbering_ = real;
  return stencil;
}

}  // namespace amk::network
