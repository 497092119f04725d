#include <amk/search/cores/locality.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace amk {
namespace {

constexpr Place top_bit = Place{1} << 63;

using Vertex = std::uint32_t;

struct Tie {
  Vertex a;
  Vertex b;
  float strength;
};

/// The sum's variables are the first vertices, in their order.
struct Graph {
  std::unordered_map<int, Vertex> vertices;
  std::vector<Tie> ties;
  std::size_t room = 0;
  std::size_t longest_tie = 0;
  std::vector<Vertex> members;

  Vertex vertex(Lit literal) {
    const auto next = static_cast<Vertex>(vertices.size());
    return vertices.try_emplace(literal.var().number(), next).first->second;
  }

  template <class Literals>
  void tie_together(Literals literals) {
    const std::size_t size = literals.size();
    if (size < 2 || size > longest_tie || ties.size() > room) return;
    members.resize(size);
    for (std::size_t i = 0; i < size; ++i) {
      members[i] = vertex(Lit(literals[i]));
      for (std::size_t j = 0; j < i; ++j) {
        ties.push_back({members[i], members[j], 1 / static_cast<float>(size * (size - 1))});
      }
    }
  }
};

/// Leaves one tie for each pair of different vertices.
void merge_parallel(std::vector<Tie>& ties) {
  std::erase_if(ties, [](const Tie& tie) { return tie.a == tie.b; });
  for (Tie& tie : ties) {
    if (tie.a > tie.b) std::swap(tie.a, tie.b);
  }
  const auto ends = [](const Tie& tie) { return std::pair(tie.a, tie.b); };
  std::ranges::stable_sort(ties, {}, ends);
  std::vector<Tie> merged;
  for (const Tie& tie : ties) {
    if (merged.empty() || ends(merged.back()) != ends(tie)) {
      merged.push_back(tie);
    } else {
      merged.back().strength += tie.strength;
    }
  }
  ties = std::move(merged);
}

/// Each vertex's partner, or itself. Strong ties between small clusters go first.
std::vector<Vertex> match(std::vector<Tie>& ties, const std::vector<float>& sizes) {
  std::ranges::stable_sort(ties, std::greater(), [&](const Tie& tie) {
    return tie.strength / (sizes[tie.a] * sizes[tie.b]);
  });
  std::vector<Vertex> partner(sizes.size());
  std::iota(partner.begin(), partner.end(), 0);
  std::size_t single = sizes.size();
  const auto pair_up = [&](Vertex a, Vertex b) {
    if (a == b || partner[a] != a || partner[b] != b) return;
    std::swap(partner[a], partner[b]);
    single -= 2;
  };
  const auto none = static_cast<Vertex>(sizes.size());
  std::vector<Vertex> favourite(sizes.size(), none);
  for (const Tie& tie : ties) {
    pair_up(tie.a, tie.b);
    if (favourite[tie.a] == none) favourite[tie.a] = tie.b;
    if (favourite[tie.b] == none) favourite[tie.b] = tie.a;
  }
  // Round a hub few ties can be used. Those who want the same partner, or none, then take each
  // other.
  if (2 * single <= sizes.size()) return partner;
  std::vector<Vertex> waiting(sizes.size() + 1, none);
  for (Vertex vertex = 0; vertex < none; ++vertex) {
    if (partner[vertex] != vertex) continue;
    const Vertex other = std::exchange(waiting[favourite[vertex]], vertex);
    if (other != none) pair_up(vertex, other);
  }
  return partner;
}

/// The places of the first `count` vertices.
std::vector<Place> cluster(std::vector<Tie> ties, std::size_t vertices, std::size_t count) {
  std::vector<Place> places(count);
  std::vector<Vertex> cluster_of(count);
  std::iota(cluster_of.begin(), cluster_of.end(), 0);
  for (std::vector<float> sizes(vertices, 1); sizes.size() > 1;) {
    merge_parallel(ties);
    const std::vector<Vertex> partner = match(ties, sizes);
    std::vector<Vertex> parent(sizes.size());
    std::vector<float> parent_sizes;
    for (Vertex vertex = 0; vertex < sizes.size(); ++vertex) {
      const bool is_second = partner[vertex] < vertex;
      parent[vertex] =
          is_second ? parent[partner[vertex]] : static_cast<Vertex>(parent_sizes.size());
      if (!is_second) parent_sizes.push_back(0);
      parent_sizes[parent[vertex]] += sizes[vertex];
    }
    for (std::size_t index = 0; index < count; ++index) {
      const Vertex vertex = std::exchange(cluster_of[index], parent[cluster_of[index]]);
      places[index] = places[index] >> 1 | (partner[vertex] < vertex ? top_bit : 0);
    }
    for (Tie& tie : ties) tie = {parent[tie.a], parent[tie.b], tie.strength};
    sizes = std::move(parent_sizes);
  }
  return places;
}

/// How far the ties within the sum reach, in binary digits of their distance along the leaves.
double spread(std::span<const Tie> ties, const std::vector<Place>& places) {
  std::vector<Place> sorted = places;
  std::ranges::sort(sorted);
  std::vector<std::ptrdiff_t> ranks;
  ranks.reserve(places.size());
  for (const Place place : places)
    ranks.push_back(std::ranges::lower_bound(sorted, place) - sorted.begin());
  double total = 0;
  for (const Tie& tie : ties) {
    if (std::max(tie.a, tie.b) >= places.size()) continue;
    const auto distance = static_cast<std::uint64_t>(std::abs(ranks[tie.a] - ranks[tie.b]));
    total += tie.strength * static_cast<float>(std::bit_width(distance));
  }
  return total;
}

SumTree::Node join_by_place(SumTree& tree, std::span<PlacedPart> parts) {
  if (parts.size() == 1) return tree.add(std::move(parts.front().part));
  const Place parting = std::bit_floor(parts.front().place ^ parts.back().place);
  const auto is_left = [&](const PlacedPart& part) { return (part.place & parting) == 0; };
  const auto left = static_cast<std::size_t>(
      parting == 0 ? std::ssize(parts) / 2
                   : std::ranges::partition_point(parts, is_left) - parts.begin());
  const SumTree::Node first = join_by_place(tree, parts.first(left));
  return tree.join(first, join_by_place(tree, parts.subspan(left)));
}

}  // namespace

SumTree tree_by_place(std::vector<PlacedPart> parts) {
  std::ranges::stable_sort(parts, {}, &PlacedPart::place);
  SumTree tree;
  if (!parts.empty()) join_by_place(tree, parts);
  return tree;
}

Locality::Locality(const Model& model, std::span<const WeightedLit> terms,
                   const Tuning::Locality& tuning) {
  Graph graph;
  for (const WeightedLit& term : terms) graph.vertex(term.literal);
  const std::size_t count = graph.vertices.size();
  graph.room = std::min(tuning.most_ties, tuning.ties_per_literal * count);
  graph.longest_tie = tuning.longest_tie;
  // First what holds a literal of the sum, then what holds a neighbour. The rest is too far off.
  std::vector<char> hops(static_cast<std::size_t>(model.variables) + 1, 2);
  for (const char hop : {char{0}, char{1}}) {
    for (const auto& [number, vertex] : graph.vertices)
      hops[static_cast<std::size_t>(number)] = vertex < count ? 0 : 1;
    const auto tie_if_next = [&](auto literals) {
      char nearest = 2;
      for (const auto literal : literals)
        nearest = std::min(nearest, hops[static_cast<std::size_t>(Lit(literal).var().number())]);
      if (nearest == hop) graph.tie_together(literals);
    };
    model.clauses.for_each_clause(tie_if_next);
    for (const Constraint row : model.constraints) tie_if_next(row.literals);
  }

  std::vector<Place> places(count);
  for (std::size_t index = 0; index < count; ++index)
    places[index] = ~Place{0} / count * index + count;
  if (!graph.ties.empty()) {
    std::vector<Place> clustered = cluster(graph.ties, graph.vertices.size(), count);
    // With no tie inside the sum, both spreads are 0 and the graph is all the evidence.
    keeps_given_order_ =
        spread(graph.ties, places) < tuning.given_order_tolerance * spread(graph.ties, clustered);
    if (!keeps_given_order_) places = std::move(clustered);
  }
  for (const WeightedLit& term : terms) {
    places_[term.literal.var().number()] = places[graph.vertex(term.literal)];
  }
}

Place Locality::place(Lit literal) const {
  const auto found = places_.find(literal.var().number());
  return found == places_.end() ? 0 : found->second;
}

}  // namespace amk
