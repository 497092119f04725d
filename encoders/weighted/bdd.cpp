// Bdd: the reduced decision diagram of Abio, Nieuwenhuis, Oliveras, Rodriguez-Carbonell and
// Mayer-Eichberger, "A new look at BDDs for pseudo-Boolean constraints" (2012), with a level for
// each group as in Bofill et al. (2022). Arc-consistent; at most two clauses a node without groups.
// A node says that the groups from its level on must fit a certain room.
//
// The paper finds equal nodes by a search in each level's intervals. Here the rooms are found by
// merging sorted lists, from both ends until they meet. A node with one parent gets no variable.

#include <amk/encoders/weighted/parts/scheme.hpp>
#include <amk/encoders/weighted/parts/sum_sets.hpp>
#include <amk/encoders/weighted/parts/summands.hpp>

#include <algorithm>

namespace amk::weighted {
namespace {

using NodeId = std::uint32_t;

/// The two ends: the room is overdrawn, or nothing can overdraw it.
constexpr NodeId overdrawn = 0;
constexpr NodeId safe = 1;

struct Node {
  std::uint32_t level = 0;
  /// Where its children start: one for each value of the level's summand.
  std::uint32_t first_child = 0;
  std::uint32_t parents = 0;
  /// Whether the root leads here with all summands at 0, so that it holds with no clause.
  bool given = false;
};

class Bdd final : public Scheme {
  std::uint64_t plan(const NormalForm& sum, std::uint64_t effort) override {
    summands_.assign(sum);
    if (!find_rooms(sum.bound(), effort)) return uncountable;
    nodes_.assign(2, {});
    children_.clear();
    ids_.clear();
    for (std::size_t level = summands_.size(); level-- > 0;) reduce_level(level);
    root_ = ids_.front();
    return summands_.clauses() + count_parents();
  }

  /// Lists each level's rooms, ascending. Near the root they are what the earlier summands can
  /// leave of the bound. Near the end they are the sums of the later ones, since all rooms from one
  /// such sum to the next are alike. Either list can be exponential where the other is short.
  bool find_rooms(Weight bound, std::uint64_t effort) {
    sets_.clear();
    std::size_t top = 0;
    std::size_t bottom = summands_.size();
    rooms_.resize(bottom + 1);
    rooms_[top] = sets_.copy(std::array{Weight{0}});
    rooms_[bottom] = sets_.copy(std::array{Weight{0}});
    for (std::uint64_t steps = 0; top + 1 < bottom;) {
      const bool down = rooms_[top].size <= rooms_[bottom].size;
      const SumSets::Set known = rooms_[down ? top : bottom];
      const std::size_t level = down ? ++top : --bottom;
      const auto values = summands_.values(down ? level - 1 : level);
      // Levels seldom narrow towards the middle, so a hopeless diagram shows long before its end.
      steps += known.size * values.size();
      if (steps + known.size * (bottom - top) / 2 > effort) return false;
      const Weight others = down ? summands_.total_from(level) : summands_.total_before(level);
      const auto sums = sets_.add(sets_[known], values, bound - others, bound);
      if (!sums) return false;
      rooms_[level] = *sums;
    }
    std::uint64_t edges = 0;
    for (std::size_t level = 0; level < summands_.size(); ++level) {
      const std::span<Weight> rooms = sets_[rooms_[level]];
      edges += rooms.size() * summands_.values(level).size();
      if (level <= top) {
        for (Weight& used : rooms) used = bound - used;
        std::ranges::reverse(rooms);
      } else {
        rooms.front() = std::max<Weight>(bound - summands_.total_before(level), 0);
      }
    }
    return edges <= effort;
  }

  /// Gives each room of the level its node, in `ids_`, from those of the level below.
  void reduce_level(std::size_t level) {
    std::swap(ids_, ids_below_);
    ids_.clear();
    const std::span<const Weight> values = summands_.values(level);
    const std::span<const Weight> below = sets_[rooms_[level + 1]];
    const Weight enough = summands_.total_from(level + 1);
    const std::size_t first_node = nodes_.size();
    cursors_.assign(values.size(), 0);
    for (const Weight room : sets_[rooms_[level]]) {
      for (std::size_t option = 0; option < values.size(); ++option) {
        const Weight left = room - values[option];
        if (left < 0 || left >= enough) {
          children_.push_back(left < 0 ? overdrawn : safe);
          continue;
        }
        std::size_t& cursor = cursors_[option];
        while (cursor + 1 < below.size() && below[cursor + 1] <= left) ++cursor;
        children_.push_back(ids_below_[cursor]);
      }
      ids_.push_back(node_for_last_children(level, values.size(), nodes_.size() > first_node));
    }
  }

  /// Rooms ascend, so a node can equal only the one made before it.
  NodeId node_for_last_children(std::size_t level, std::size_t count, bool has_neighbour) {
    const std::span<const NodeId> all(children_);
    const std::span<const NodeId> last = all.last(count);
    const std::size_t start = all.size() - count;
    const bool decides_nothing = last.front() == last.back();
    if (decides_nothing ||
        (has_neighbour &&
         std::ranges::equal(last, all.subspan(start - count, count), std::equal_to()))) {
      const NodeId same = decides_nothing ? last.front() : static_cast<NodeId>(nodes_.size() - 1);
      children_.resize(start);
      return same;
    }
    nodes_.push_back({static_cast<std::uint32_t>(level), static_cast<std::uint32_t>(start)});
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  /// Visits the edges that need a clause. A summand's wire implies those below it, so of the
  /// values that lead to one child only the least counts.
  void for_each_edge(const Node& node, auto visit) const {
    const std::size_t options = summands_.values(node.level).size();
    NodeId previous = safe;
    for (std::size_t option = 0; option < options; ++option) {
      const NodeId child = children_[node.first_child + option];
      if (child != previous && !nodes_[child].given) visit(option, child);
      previous = child;
    }
  }

  /// Returns the number of clauses, if each node with one parent is saved.
  std::uint64_t count_parents() {
    for (NodeId id = root_; id > safe; id = children_[nodes_[id].first_child]) {
      nodes_[id].given = true;
    }
    std::uint64_t clauses = 0;
    for (NodeId id = root_; id > safe; --id) {
      if (nodes_[id].parents == 0 && !nodes_[id].given) continue;
      for_each_edge(nodes_[id], [&](std::size_t, NodeId child) {
        ++nodes_[child].parents;
        ++clauses;
      });
      if (nodes_[id].parents == 1) --clauses;
    }
    return clauses;
  }

  /// The wire that a node rules out, if that is all that it does. Its negation then is the node.
  const Wire* sole_prohibition(const Node& node) const {
    const NodeId* child = &children_[node.first_child];
    const Wire* wire = summands_.wires(node.level);
    for (; *child == safe; ++child) ++wire;
    return *child == overdrawn ? wire : nullptr;
  }

  /// The guard is the root, so that nothing is propagated while it is false.
  void write(const NormalForm& sum, Builder& out) override {
    summands_.write(sum, out);
    const Wire root = out.guard() ? Wire::of(*out.guard()) : always;
    wires_.assign(nodes_.size(), always);
    with_variables_.clear();
    for (NodeId id = root_; id > safe; --id) {
      const Node& node = nodes_[id];
      if (!node.given && wires_[id].width == 0) continue;
      const Wire reached = node.given ? root : wires_[id];
      const Wire* const options = summands_.wires(node.level);
      for_each_edge(node, [&](std::size_t option, NodeId child) {
        write_edge(reached, options[option], child, out);
      });
    }
    if (out.meanings()) explain(sum.bound(), *out.meanings());
  }

  /// A node is false where the summands from its level on weigh as much as its lightest way to
  /// overdraw the room.
  void explain(Weight bound, Meanings& meanings) const {
    std::vector<Subtotal> from(summands_.size() + 1);
    for (std::size_t level = summands_.size(); level-- > 0;)
      from[level] = meanings.sum(from[level + 1], summands_.subtotal(level));
    std::vector<Weight> too_much(nodes_.size(), max_weight_sum);
    too_much[overdrawn] = 0;
    for (NodeId id = safe + 1; id <= root_; ++id) {
      const NodeId* child = &children_[nodes_[id].first_child];
      for (const Weight value : summands_.values(nodes_[id].level)) {
        if (*child != safe) too_much[id] = std::min(too_much[id], value + too_much[*child]);
        ++child;
      }
    }
    for (const NodeId id : with_variables_)
      meanings.define(~wires_[id].literal(), from[nodes_[id].level], too_much[id]);
    meanings.limit(from.front(), bound);
  }

  void write_edge(const Wire& parent, const Wire& option, NodeId child, Builder& out) {
    if (child == overdrawn) return out.clause(Conclusion(), parent, option);
    Wire& wire = wires_[child];
    if (wire.width == 0) {
      if (const Wire* ruled_out = sole_prohibition(nodes_[child])) {
        return out.clause(Conclusion(), parent, option, *ruled_out);
      }
      if (nodes_[child].parents == 1 && parent.width + option.width <= widest_wire) {
        wire = parent & option;
        return;
      }
      wire = Wire::of(out.fresh());
      if (out.meanings()) with_variables_.push_back(child);
    }
    out.clause(wire.literal(), parent, option);
  }

  Summands summands_;
  SumSets sets_;
  std::vector<SumSets::Set> rooms_;
  /// Children come before their parents.
  std::vector<Node> nodes_;
  std::vector<NodeId> children_;
  NodeId root_ = safe;
  std::vector<NodeId> ids_;
  std::vector<NodeId> ids_below_;
  std::vector<std::size_t> cursors_;
  /// What says that a node is reached; of width 0 until a parent has made it.
  std::vector<Wire> wires_;
  /// Kept for a proof alone.
  std::vector<NodeId> with_variables_;
};

}  // namespace

extern constexpr WeightedEncoding bdd{"Bdd", true, "Abio et al. 2012", make_scheme<Bdd>};

}  // namespace amk::weighted
