#pragma once

// A plan uses the same small node many times, and its clauses differ only in their variables. So
// they are recorded once over placeholders, and then copied under new names, which is several
// times as fast as walking the node.

#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/cardinality/network/walk.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace amk::network {

/// A node's clauses and outputs over placeholders: 1 is the guard's negation, then come the inputs'
/// words, and then the node's own variables. Only those last ones occur with both signs.
struct Stencil {
  std::vector<std::int16_t> words;
  std::uint64_t clauses = 0;
  std::vector<Wire> outputs;
  int placeholders = 0;
};

class Stencils {
 public:
  using Inputs = NodeInputs<Wire>;

  /// Whether the node is large enough to repay a look-up, and small enough for a stencil.
  static bool suit(const Node& node) {
    return smallest <= node.estimate && node.estimate <= largest && node.size <= largest;
  }

  /// The stencil for this use of a node, with no words until it is recorded. Null the first time,
  /// since many nodes never come up again.
  Stencil* find(const Node& node, const Inputs& inputs, bool guarded, bool widths_vary);

  /// Writes the stencil's clauses and outputs for these inputs, on new variables.
  void copy(const Stencil& stencil, const Inputs& inputs, Wire* outputs, Builder& out);

 private:
  /// In clauses. Placeholders must fit 16 bits, and their names the fastest cache.
  static constexpr double smallest = 8;
  static constexpr double largest = 1500;

  /// By all that shapes the clauses: the node, the guard's presence and the inputs' widths.
  std::unordered_map<std::string, Stencil> known_;
  std::string key_;
  std::vector<std::int32_t> names_;
};

}  // namespace amk::network
