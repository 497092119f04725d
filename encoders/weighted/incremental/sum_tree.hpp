#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/cardinality/proof/subtotals.hpp>

#include <vector>

namespace amk {

/// Terms of a sum that need no adding up among themselves. Weights are positive.
struct SumPart {
  enum class Kind {
    /// Other clauses keep all but one of the literals false.
    exclusive,
    /// The literals are the digits of a count in unary: each stands for more than the one before.
    ladder,
  };

  std::vector<WeightedLit> terms;
  Kind kind = Kind::ladder;

  /// The most that the part can add.
  Weight reach() const;
};

/// A sum, and the order in which its parts are added up. A solver can learn short lemmas only about
/// the subtrees, so literals that belong together should share one.
class SumTree {
 public:
  using Node = std::size_t;

  /// A balanced tree over the terms in their order.
  static SumTree balanced(std::span<const WeightedLit> terms);

  /// Each node is to be joined once, but for the last one made, which is the root.
  Node add(SumPart part);
  Node join(Node a, Node b);
  /// Halves the list, which must not be empty, again and again.
  Node join(std::span<const Node> nodes);

  bool empty() const { return nodes_.empty(); }
  std::span<const SumPart> parts() const { return parts_; }
  /// Of all the parts.
  std::vector<WeightedLit> terms() const;
  Weight reach() const;
  /// Of all weights; 1 if there is none.
  Weight common_factor() const;
  /// The same tree with each weight divided and rounded down. A part may be left empty.
  SumTree divided(Weight divisor) const;

  template <class NewLiteral>
  void rename(NewLiteral new_literal) {
    for (SumPart& part : parts_) {
      for (WeightedLit& term : part.terms) term.literal = new_literal(term.literal);
    }
  }

  /// Gives each leaf the value `of_part(part)` and each inner node `of_pair(a, b)`, from the leaves
  /// up. Returns the root's.
  template <class OfPart, class OfPair>
  auto fold(OfPart of_part, OfPair of_pair) const {
    std::vector<decltype(of_part(parts_[0]))> values;
    values.reserve(nodes_.size());
    for (const auto& [a, b] : nodes_) {
      values.push_back(b == leaf ? of_part(parts_[a])
                                 : of_pair(std::move(values[a]), std::move(values[b])));
    }
    return std::move(values.back());
  }

 private:
  static constexpr Node leaf = ~Node{0};

  std::vector<SumPart> parts_;
  /// Two earlier nodes, or a part's index and `leaf`.
  std::vector<std::pair<Node, Node>> nodes_;
};

/// A number in unary with gaps.
struct Steps {
  /// By rising value: each is true if the number is its `weight` or more.
  std::vector<WeightedLit> literals;
  /// For a proof.
  Subtotal subtotal = {};
};

/// The part's value in that form, where all from `cap` up count as `cap`. With a proof, the sink
/// must be a Meanings.
Steps steps_of(const SumPart& part, Weight cap, VariablePool& pool, ClauseSink& sink);

}  // namespace amk
