#pragma once

#include <amk/encoders/cardinality/network/node.hpp>
#include <amk/encoders/cardinality/network/term.hpp>
#include <amk/encoders/cardinality/scheme.hpp>

#include <unordered_map>

namespace amk::network {

/// Sizing a network takes time and memory in proportion to its inputs.
inline constexpr int max_inputs = 10'000'000;

class Meter;
class Writer;

/// An encoding by a counting network. A subclass chooses how to count and how to merge; each
/// question is put to it once.
class Network : public Scheme {
 public:
  /// A wire that is a conjunction of up to `wire_width` literals gets no variable: the literals
  /// stand in its place.
  explicit Network(int wire_width = 1);
  ~Network() override;

  Cost cost(int n, int k) final;
  void write(Lits x, int k, Builder& out) final;

  /// The plans for parts of a larger circuit. They last as long as the network; a demand for
  /// nothing gets no node.
  const Node* count(int size, const Demand& demand);
  Merge merge(const Band& band, const Demand& demand);

 protected:
  virtual Demand root_demand(int /*n*/, int k) const { return Demand::at_most(k); }
  virtual Node plan_count(int size, const Demand& demand) = 0;
  virtual Node plan_merge(const Band& band, const Demand& demand) = 0;

  static Node by_subsets(int size, const Demand& demand);
  Node by_parts(int size, int split, const Demand& demand);
  Node by_pairs(int size, const Demand& demand);
  Node by_grid(int size, int columns, const Demand& demand);
  static Node directly(const Band& band, const Demand& demand);
  Node by_odd_even(const Band& band, const Demand& demand, Node::Kind kind = Node::Kind::odd_even);
  /// Batcher's merge, all the way down to single comparators.
  Node by_comparators(const Band& band, const Demand& demand);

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

  const Node& root(int n, int k);
  Merge merge_wires(const Band& band, const Demand& of_a, const Demand& of_b, Demand demand);
  Node add_counts(Node::Kind kind, const Band& band, const Demand& demand);

  int wire_width_;
  std::unordered_map<Question, Node, Hash> counts_;
  std::unordered_map<Question, Node, Hash> merges_;
  std::unique_ptr<Meter> meter_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace amk::network
