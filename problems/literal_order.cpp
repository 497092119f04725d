#include <amk/cnf/names.hpp>
#include <amk/problems/literal_order.hpp>
#include <amk/problems/random.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace amk {
namespace {

Lit literal_of(std::int32_t dimacs) { return Lit(dimacs); }
Lit literal_of(Lit literal) { return literal; }
Lit literal_of(WeightedLit term) { return term.literal; }

/// Calls `visit` with the literals or the terms of each constraint.
template <class Visit>
void for_each_sum(const Model& model, Visit visit) {
  for (const Constraint row : model.constraints) visit(row.literals);
  for (const WeightedConstraint row : model.weighted) visit(row.terms);
}

/// Narrow, as the time below goes in waiting for memory.
using Index = std::uint32_t;

/// Numbers the variables of the constraints and the objective from 0, in ascending order. A gap in
/// the model's numbers costs two bits.
class ConstrainedVariables {
 public:
  explicit ConstrainedVariables(const Model& model)
      : blocks_(static_cast<std::size_t>(model.variables / block_size) + 1) {
    const auto collect = [&](const auto& items) {
      for (const auto item : items) {
        const Lit literal = literal_of(item);
        blocks_[block_of(literal)].members |= bit_of(literal);
      }
    };
    for_each_sum(model, collect);
    if (model.optimizes()) collect(model.objective->terms);
    for (Block& block : blocks_) {
      block.before = count_;
      count_ += static_cast<Index>(std::popcount(block.members));
    }
  }

  Index count() const { return count_; }
  bool contains(Lit literal) const {
    return (blocks_[block_of(literal)].members & bit_of(literal)) != 0;
  }
  Index index_of(Lit literal) const {
    const Block& block = blocks_[block_of(literal)];
    return block.before + static_cast<Index>(std::popcount(block.members & (bit_of(literal) - 1)));
  }

 private:
  static constexpr int block_size = 32;
  struct Block {
    std::uint32_t members = 0;
    Index before = 0;
  };

  static std::size_t block_of(Lit literal) {
    return static_cast<std::size_t>(literal.var().number() / block_size);
  }
  static std::uint32_t bit_of(Lit literal) { return 1U << (literal.var().number() % block_size); }

  std::vector<Block> blocks_;
  Index count_ = 0;
};

/// Lists of indices, in one flat array.
struct Lists {
  std::vector<Index> items;
  std::vector<Index> starts{0};

  Index size() const { return static_cast<Index>(starts.size() - 1); }
  std::span<const Index> operator[](Index list) const {
    return std::span(items).subspan(starts[list], starts[list + 1] - starts[list]);
  }

  /// For each item below `count`, the lists that hold it, in ascending order.
  Lists transposed(Index count) const {
    Lists result{std::vector<Index>(items.size()), std::vector<Index>(count + 1)};
    for (const Index item : items) ++result.starts[item];
    std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
    for (Index list = size(); list-- > 0;) {
      for (const Index item : (*this)[list]) result.items[--result.starts[item]] = list;
    }
    return result;
  }
};

/// The constrained variables of each clause and constraint that has two or more.
Lists find_groups(const Model& model, const ConstrainedVariables& variables) {
  Lists groups;
  const auto add = [&](auto items) {
    for (const auto item : items) {
      const Lit literal = literal_of(item);
      if (variables.contains(literal)) groups.items.push_back(variables.index_of(literal));
    }
    if (groups.items.size() > std::numeric_limits<Index>::max()) {
      throw LimitError("the grouped order takes models of under 2^32 literals");
    }
    if (groups.items.size() - groups.starts.back() < 2)
      return groups.items.resize(groups.starts.back());
    groups.starts.push_back(static_cast<Index>(groups.items.size()));
  };
  model.clauses.for_each_clause(add);
  for_each_sum(model, add);
  return groups;
}

/// The variables that wait for their place: first the strongest pull, and then the lowest variable.
/// This heap raises an entry where it stands. A std::priority_queue would get one for each pull,
/// and outgrow the processor's caches many times over.
class PullQueue {
 public:
  explicit PullQueue(Index count) : places_(count, unpulled) {}

  /// Does nothing to a variable that has been taken.
  void pull(Index variable, double strength) {
    if (places_[variable] == taken) return;
    if (places_[variable] == unpulled) {
      places_[variable] = static_cast<Index>(heap_.size());
      heap_.push_back({0, variable});
    }
    raise(places_[variable], {heap_[places_[variable]].pull + strength, variable});
  }

  Index take() {
    while (places_[lowest_] == taken) ++lowest_;
    const Index next = heap_.empty() ? lowest_ : heap_.front().variable;
    if (!heap_.empty()) remove_first();
    places_[next] = taken;
    return next;
  }

 private:
  static constexpr Index unpulled = std::numeric_limits<Index>::max();
  static constexpr Index taken = unpulled - 1;
  static constexpr std::size_t children = 4;

  struct Entry {
    double pull;
    Index variable;

    bool operator<(const Entry& other) const {
      return pull > other.pull || (pull == other.pull && variable < other.variable);
    }
  };

  void put(std::size_t place, Entry entry) {
    heap_[place] = entry;
    places_[entry.variable] = static_cast<Index>(place);
  }

  void raise(std::size_t place, Entry entry) {
    for (; place > 0 && entry < heap_[(place - 1) / children]; place = (place - 1) / children)
      put(place, heap_[(place - 1) / children]);
    put(place, entry);
  }

  /// The gap sinks to a leaf, and the last entry rises from there.
  void remove_first() {
    const Entry last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::size_t gap = 0;
    for (std::size_t first = 1; first < heap_.size(); first = gap * children + 1) {
      const Entry* const best =
          std::min_element(&heap_[first], heap_.data() + std::min(first + children, heap_.size()));
      put(std::exchange(gap, best - heap_.data()), *best);
    }
    raise(gap, last);
  }

  std::vector<Entry> heap_;
  /// Of each variable in the heap.
  std::vector<Index> places_;
  /// All variables below it are taken.
  Index lowest_ = 0;
};

/// Places next the variable that is most tied to those already placed, where a short clause ties
/// more than a long one: the idea of the proximity order of Reeves et al. (2025).
std::vector<Index> proximity_ranks(const Lists& groups, Index count) {
  // A group pulls only this often, which keeps the work near linear on long ones.
  constexpr std::uint8_t max_pulls = 3;
  const Lists groups_of = groups.transposed(count);
  std::vector<Index> rank(count);
  std::vector<std::uint8_t> pulls(groups.size());
  PullQueue queue(count);
  for (Index placed = 0; placed < count; ++placed) {
    const Index next = queue.take();
    rank[next] = placed;
    for (const Index group : groups_of[next]) {
      if (pulls[group] == max_pulls) continue;
      ++pulls[group];
      const auto size = static_cast<double>(groups[group].size());
      for (const Index member : groups[group]) queue.pull(member, 1 / (size * size));
    }
  }
  return rank;
}

/// `arrange` takes a span of literals or of terms.
template <class Arrange>
Model arranged(const Model& model, Arrange arrange) {
  Model result = model;
  for (std::size_t index = 0; index < result.constraints.size(); ++index) {
    arrange(result.constraints.items_of(index));
  }
  for (std::size_t index = 0; index < result.weighted.size(); ++index) {
    arrange(result.weighted.items_of(index));
  }
  if (result.optimizes()) arrange(std::span(result.objective->terms));
  return result;
}

}  // namespace

Order find_order(std::string_view name) {
  return find_by_name(literal_orders, name, "literal order").order;
}

std::string_view to_string(Order order) {
  return std::ranges::find(literal_orders, order, &NamedOrder::order)->name;
}

Model reordered(const Model& model, Order order, std::uint64_t seed) {
  if (order == Order::grouped) {
    const ConstrainedVariables variables(model);
    const auto rank = proximity_ranks(find_groups(model, variables), variables.count());
    const auto rank_of = [&](auto item) { return rank[variables.index_of(literal_of(item))]; };
    return arranged(model, [&](auto items) { std::ranges::stable_sort(items, {}, rank_of); });
  }
  // A stream of its own: a replicate renames variables from the same seed.
  Random random(Random(seed).next());
  return arranged(model, [&](auto items) {
    if (order == Order::random) random.shuffle(items);
  });
}

}  // namespace amk
