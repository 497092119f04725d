// GenTotalizer: Joshi, Martins and Manquinho, "Generalized totalizer encoding for pseudo-Boolean
// constraints" (2015), reduced as in Bofill et al. (2022). Arc-consistent; its size goes by the
// number of distinct sums, which can be exponential.
// Each node of a tree has a wire for each value of its sum that makes a difference above it.
//
// In the papers every pair of values has a clause. Here a wire means "this much or more", so a pair
// needs none if a smaller pair reaches the same wire. A wire with one cause gets no variable.
// The root has no wires: a bound only prohibits pairs of its children's, so tightening is cheap.

#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/encoders/weighted/parts/sum_sets.hpp>
#include <amk/encoders/weighted/parts/summands.hpp>

#include <algorithm>

namespace amk::weighted {
namespace {

using Index = std::uint32_t;

struct TreeNode {
  static constexpr std::size_t none = ~std::size_t{0};

  /// The most that the summands below it add up to.
  Weight reach;
  /// Its children, or a summand and `none`.
  std::size_t a;
  std::size_t b = none;
  SumSets::Set values{};
  std::size_t first_rule = 0;
  std::size_t last_rule = 0;
  Subtotal subtotal = {};

  bool is_leaf() const { return b == none; }
};

/// Two values of the children reach a value of their parent, or break the bound if it is past the
/// last. The values are given by their places.
struct Rule {
  Index a;
  Index b;
  Index reached;
};

/// What is known of one value of a node.
struct Output {
  Index causes = 0;
  /// Whether the next value must imply it, as some rule leaps over it.
  bool follows_next = false;
};

/// The last place from `from` on whose value is at most `sum`. It gallops, as most are near.
Index place_of(std::span<const Weight> values, Index from, Weight sum) {
  std::size_t stride = 1;
  for (; from + stride < values.size() && values[from + stride] <= sum; stride *= 2) {
    from += static_cast<Index>(stride);
  }
  while ((stride /= 2) > 0) {
    if (from + stride < values.size() && values[from + stride] <= sum) {
      from += static_cast<Index>(stride);
    }
  }
  return from;
}

class GenTotalizer final : public Scheme {
 public:
  GenTotalizer() = default;
  GenTotalizer(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : bound_(highest) {
    const auto leaf = [&](const SumPart& part) {
      return add_leaf(summands_.add(steps_of(part, highest + 1, pool, sink)));
    };
    tree.fold(leaf, [&](std::size_t a, std::size_t b) { return join(a, b); });
    if (nodes_.size() == 1) join(0, leaf({}));
  }

  /// No sum is harmless under every bound, and any value of the root's children can matter.
  std::uint64_t plan_for_any_bound(std::uint64_t limit) {
    if (!find_sums(0, saturating_multiply(limit, 2))) return uncountable;
    std::uint64_t clauses = nodes_[nodes_.back().a].values.size;
    for (std::size_t index = nodes_.size() - 1; index-- > 0;) {
      // Some of the wires with one cause are too wide to save their clause.
      if (!nodes_[index].is_leaf()) clauses += reduce(nodes_[index], 0);
    }
    return clauses;
  }

  void add_up(Builder& out) {
    wires_.assign(outputs_.size(), always);
    if (Meanings* const meanings = out.meanings()) {
      for (TreeNode& node : nodes_) {
        node.subtotal = node.is_leaf()
                            ? summands_.subtotal(node.a)
                            : meanings->sum(nodes_[node.a].subtotal, nodes_[node.b].subtotal);
      }
    }
    for (const TreeNode& node : std::span(nodes_).first(nodes_.size() - 1)) {
      if (!node.is_leaf()) write_node(node, out);
    }
  }

  void forbid_above(Weight bound, Builder& out) {
    const TreeNode& root = nodes_.back();
    for_each_prohibition(root, bound, [&](Index i, Index j) {
      out.clause(out.broken(), wires_of(nodes_[root.a])[i], wires_of(nodes_[root.b])[j]);
    });
  }

  void tighten(Weight bound, Proof::Id bounded, Meanings& meanings) const {
    meanings.tighten(nodes_.back().subtotal, bound, bounded);
  }

 private:
  std::uint64_t plan(const NormalForm& sum, std::uint64_t effort) override {
    summands_.assign(sum);
    bound_ = sum.bound();
    nodes_.clear();
    grow(0, summands_.size());
    if (!find_sums(bound_, effort)) return uncountable;
    std::uint64_t clauses = summands_.clauses();
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      if (!nodes_[index].is_leaf()) clauses += reduce(nodes_[index], 1);
    }
    return clauses;
  }

  void write(const NormalForm& sum, Builder& out) override {
    summands_.write(sum, out);
    add_up(out);
    forbid_above(bound_, out);
    if (out.meanings()) out.meanings()->limit(nodes_.back().subtotal, bound_);
  }

  std::size_t add_leaf(std::size_t summand) {
    nodes_.push_back({summands_.values(summand).back(), summand});
    return nodes_.size() - 1;
  }

  std::size_t join(std::size_t a, std::size_t b) {
    nodes_.push_back({nodes_[a].reach + nodes_[b].reach, a, b});
    return nodes_.size() - 1;
  }

  std::size_t grow(std::size_t first, std::size_t last) {
    if (last - first == 1) return add_leaf(first);
    const std::size_t middle = split(first, last);
    const std::size_t a = grow(first, middle);
    return join(a, grow(middle, last));
  }

  /// Near the middle, but between unequal weights, since equal ones have few sums together.
  std::size_t split(std::size_t first, std::size_t last) const {
    const auto weight = [&](std::size_t index) { return summands_.values(index).back(); };
    const std::size_t middle = (first + last) / 2;
    if (weight(first) == weight(last - 1)) return middle;
    for (std::size_t away = 0;; ++away) {
      for (const std::size_t at : {middle - away, middle + away}) {
        if (first < at && at < last && weight(at - 1) != weight(at)) return at;
      }
    }
  }

  /// From the leaves up: the sums of each node that matter to a bound of `lowest` or more.
  bool find_sums(Weight lowest, std::uint64_t effort) {
    sets_.clear();
    for (TreeNode& node : std::span(nodes_).first(nodes_.size() - 1)) {
      if (node.is_leaf()) {
        node.values = sets_.copy(summands_.values(node.a));
        continue;
      }
      const auto a = sets_[nodes_[node.a].values];
      const auto b = sets_[nodes_[node.b].values];
      if (a.size() * b.size() > effort) return false;
      effort -= a.size() * b.size();
      const auto sums = sets_.add(a, b, lowest - (nodes_.back().reach - node.reach), bound_);
      if (!sums) return false;
      node.values = *sums;
    }
    nodes_.back().values = sets_.copy(std::array{Weight{0}});
    rules_.clear();
    outputs_.assign(nodes_.back().values.begin + 1, {});
    return true;
  }

  /// From the root down: finds the node's rules, and leaves its children only the values in them.
  /// Returns the number of clauses, if a wire with one cause takes `saved` fewer.
  std::uint64_t reduce(TreeNode& node, std::uint64_t saved) {
    node.first_rule = rules_.size();
    if (node.values.size == 1) {
      for_each_prohibition(node, bound_, [&](Index i, Index j) { rules_.push_back({i, j, 1}); });
    } else {
      find_rules(node);
    }
    node.last_rule = rules_.size();
    const std::span<Rule> rules = std::span(rules_).subspan(node.first_rule);
    keep_used_values(nodes_[node.a], rules, &Rule::a);
    keep_used_values(nodes_[node.b], rules, &Rule::b);

    std::uint64_t clauses = rules.size();
    for (const Output& output : outputs_of(node)) {
      clauses += output.follows_next ? 1 : 0;
      clauses -= output.causes == 1 && !output.follows_next ? saved : 0;
    }
    return clauses;
  }

  std::span<Output> outputs_of(const TreeNode& node) {
    return std::span(outputs_).subspan(node.values.begin, node.values.size);
  }

  /// For a node with no wire, such as the root: the least b that is too much beside each a.
  void for_each_prohibition(const TreeNode& node, Weight bound, auto visit) {
    const auto a = sets_[nodes_[node.a].values];
    const auto b = sets_[nodes_[node.b].values];
    auto j = static_cast<Index>(b.size());
    for (Index i = 0; i < a.size(); ++i) {
      const Index before = j;
      while (j > 0 && a[i] + b[j - 1] > bound) --j;
      if (j < before) visit(i, j);
    }
  }

  /// A pair has a rule if it reaches more than both of the pairs just below it.
  void find_rules(const TreeNode& node) {
    const auto a = sets_[nodes_[node.a].values];
    const auto b = sets_[nodes_[node.b].values];
    const auto values = sets_[node.values];
    const auto broken = static_cast<Index>(values.size());
    const std::span<Output> outputs = outputs_of(node);
    row_.assign(b.size(), 0);
    leaps_.assign(values.size(), 0);
    for (Index i = 0; i < a.size(); ++i) {
      Index reached = 0;
      for (Index j = 0; j < b.size() && reached != broken; ++j) {
        const Index known = std::max(reached, row_[j]);
        reached = a[i] + b[j] > bound_ ? broken : place_of(values, known, a[i] + b[j]);
        row_[j] = reached;
        if (reached == known) continue;
        rules_.push_back({i, j, reached});
        if (reached == broken) break;
        ++outputs[reached].causes;
        ++leaps_[known + 1];
        --leaps_[reached];
      }
    }
    std::int64_t leaping = 0;
    for (std::size_t place = 0; place < values.size(); ++place) {
      outputs[place].follows_next = (leaping += leaps_[place]) > 0;
    }
  }

  /// A value that is in no rule does no more than the one below it. A leaf's wires exist anyway.
  void keep_used_values(TreeNode& child, std::span<Rule> rules, Index Rule::* side) {
    if (child.is_leaf()) return;
    const std::span<Weight> values = sets_[child.values];
    row_.assign(values.size(), 0);
    for (const Rule& rule : rules) row_[rule.*side] = 1;
    Index kept = 0;
    row_[0] = 0;
    for (std::size_t place = 1; place < values.size(); ++place) {
      if (row_[place] == 0) continue;
      row_[place] = ++kept;
      values[kept] = values[place];
    }
    child.values.size = kept + 1;
    for (Rule& rule : rules) rule.*side = row_[rule.*side];
  }

  const Wire* wires_of(const TreeNode& node) const {
    return node.is_leaf() ? summands_.wires(node.a) : &wires_[node.values.begin];
  }

  Wire new_wire(const TreeNode& node, Index place, Builder& out) {
    const Lit reached = out.fresh();
    if (out.meanings()) out.meanings()->define(reached, node.subtotal, sets_[node.values][place]);
    return Wire::of(reached);
  }

  void write_node(const TreeNode& node, Builder& out) {
    const Wire* const a = wires_of(nodes_[node.a]);
    const Wire* const b = wires_of(nodes_[node.b]);
    Wire* const wires = &wires_[node.values.begin];
    const std::span<const Output> outputs = outputs_of(node);
    for (std::size_t index = node.first_rule; index < node.last_rule; ++index) {
      const auto [i, j, reached] = rules_[index];
      if (reached == outputs.size()) {
        out.clause(out.broken(), a[i], b[j]);
      } else if (outputs[reached].causes == 1 && !outputs[reached].follows_next &&
                 a[i].width + b[j].width <= widest_wire) {
        wires[reached] = a[i] & b[j];
      } else {
        if (wires[reached].width == 0) wires[reached] = new_wire(node, reached, out);
        out.clause(wires[reached].literal(), a[i], b[j]);
      }
    }
    for (std::size_t place = 1; place < outputs.size(); ++place) {
      if (outputs[place].follows_next) out.clause(wires[place].literal(), wires[place + 1]);
    }
  }

  Summands summands_;
  /// The highest, if it changes.
  Weight bound_ = 0;
  SumSets sets_;
  /// Children come before their parent.
  std::vector<TreeNode> nodes_;
  std::vector<Rule> rules_;
  /// Both run parallel to the values in `sets_`.
  std::vector<Output> outputs_;
  std::vector<Wire> wires_;
  std::vector<Index> row_;
  /// How many more rules leap over a value than over the one below.
  std::vector<std::int64_t> leaps_;
};

}  // namespace

extern constexpr WeightedEncoding gen_totalizer{
    "GenTotalizer", true, "Joshi, Martins and Manquinho 2015", make_scheme<GenTotalizer>,
    make_bound_scheme<Tightening<GenTotalizer>>};

}  // namespace amk::weighted
