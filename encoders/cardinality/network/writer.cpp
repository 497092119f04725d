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

void Writer::count(const Node& node, Lits x, Wire* outputs, Builder& out) {
  Wire* const inputs = start(node.size + node.scratch, out);
  std::ranges::transform(x.all(), inputs, Wire::of);
  visit(node, {{inputs}, {inputs}, outputs, inputs + node.size});
}

void Writer::merge(const Node& node, const Wire* a, const Wire* b, int step, Wire* outputs,
                   Builder& out) {
  expand(node, {{a}, {b}, outputs, start(node.scratch, out), nullptr, step});
}

/// Sets every member anew, as an exception may have ended the last call anywhere.
Wire* Writer::start(int wires, Builder& out) {
  out_ = &out;
  below_stencil_ = false;
  wires_.resize(std::max(wires_.size(), static_cast<std::size_t>(wires)));
  return wires_.data();
}

inline void Writer::visit(const Node& node, const Call& call) {
  // Partners are not among a node's inputs, so a stencil has no place for them.
  if (!Stencils::suit(node) || below_stencil_ || call.partners != nullptr)
    return expand(node, call);
  const Stencils::Inputs inputs{node, call.a, call.b};
  Stencil* const stencil =
      stencils_.find(node, inputs, out_->guard().has_value(), wire_width() > 1);
  below_stencil_ = true;
  if (stencil == nullptr) {
    expand(node, call);
  } else {
    if (stencil->words.empty()) *stencil = record(node, call);
    stencils_.copy(*stencil, inputs, call.out, *out_);
  }
  below_stencil_ = false;
}

/// Walks the node as ever, but on placeholders, and keeps the clauses from the sink.
Stencil Writer::record(const Node& node, const Call& call) {
  VariablePool placeholders;
  const Lit guard = ~placeholders.fresh();
  std::vector<Wire> inputs;
  Stencils::Inputs{node, call.a, call.b}.for_each([&](Wire wire) {
    std::generate_n(wire.words.begin(), wire.width, [&] { return placeholders.fresh().number(); });
    inputs.push_back(wire);
  });
  std::vector<Wire> outputs(static_cast<std::size_t>(node.demand.wires()));
  recorded_.clear();
  Builder recorder(recorded_, placeholders, out_->guard() ? std::optional(guard) : std::nullopt);
  Builder* const real = std::exchange(out_, &recorder);
  expand(node, {{inputs.data()}, {inputs.data() + node.split}, outputs.data(), call.scratch});
  out_ = real;
  const auto words = recorded_.words();
  return {{words.begin(), words.end()}, recorded_.clauses(), outputs, placeholders.used()};
}

}  // namespace amk::network
