#pragma once

#include <amk/encoders/cardinality/network/meter.hpp>
#include <amk/encoders/cardinality/network/writer.hpp>
#include <amk/encoders/cardinality/scheme.hpp>

#include <unordered_map>

namespace amk::network {

/// Sizing a network takes time and memory in proportion to its inputs.
inline constexpr int max_inputs = 10'000'000;

/// A number in unary, as a part of a larger circuit.
struct Unary {
  /// Which wires it has. Only an operand of a merge needs this.
  Demand made{1, 0, false};
  std::vector<Wire> wires = {};
  /// For a proof.
  Subtotal subtotal = {};
};

/// An encoding by a counting network. A subclass chooses how to count and how to merge; each
/// question is put to it once. Unless it does, the network is Batcher's merge sort.
class Network : public Scheme {
 public:
  /// A wire that is a conjunction of up to `wire_width` literals gets no variable: the literals
  /// stand in its place.
  explicit Network(int wire_width = 1)
      : wire_width_(wire_width), meter_(wire_width), writer_(wire_width) {}

  Cost cost(int n, int k) final;
  void write(Lits x, int k, Builder& out) final;

  /// The plans for parts of a larger circuit. They last as long as the network; a demand for
  /// nothing gets no node.
  const Node* count(int size, const Demand& demand);
  Merge merge(const Band& band, const Demand& demand);
  /// Write those plans. A merge with no cap makes only every `step`th wire.
  void write_count(const Node* node, Lits x, Unary& count, Builder& out);
  void write_merge(const Node& node, const Unary& a, const Unary& b, int step, Unary& sum,
                   Builder& out);

 protected:
  virtual Demand root_demand(int /*n*/, int k) const { return Demand::at_most(k); }
  virtual Node plan_count(int size, const Demand& demand);
  virtual Node plan_merge(const Band& band, const Demand& demand);

  static Node by_subsets(int size, const Demand& demand);
  Node by_parts(int size, int split, const Demand& demand);
  Node by_pairs(int size, const Demand& demand);
  Node by_grid(int size, int columns, const Demand& demand);
  static Node directly(const Band& band, const Demand& demand);
  Node by_odd_even(const Band& band, const Demand& demand, Node::Kind kind = Node::Kind::odd_even);

  /// Where `parts` or `pairs` only prohibits, saves that last step: the first number's clauses
  /// prohibit its partners in the second, instead of defining wires.
  static Node folded(Node node);

 private:
  struct Question {
    Band band;
    Demand demand;
    friend bool operator==(const Question&, const Question&) = default;
  };
  struct Hash {
    std::size_t operator()(const Question& question) const noexcept;
  };

  Merge merge_wires(const Band& band, const Demand& of_a, const Demand& of_b, Demand demand);
  Node add_counts(Node::Kind kind, const Band& band, const Demand& demand);

  int wire_width_;
  std::unordered_map<Question, Node, Hash> counts_;
  std::unordered_map<Question, Node, Hash> merges_;
  Meter meter_;
  Writer writer_;
  Unary root_count_;
};

}  // namespace amk::network
