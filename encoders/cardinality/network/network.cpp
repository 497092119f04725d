#include <amk/encoders/cardinality/network/interpreter.hpp>
#include <amk/encoders/cardinality/network/network.hpp>

#include <string>

namespace amk::network {
namespace {

using Kind = Node::Kind;

/// Most conjunctions need no clause, but some grow too wide to do without.
constexpr double conjunction_price = 0.25;
/// For each literal past the third, so that a few long clauses do not beat more short ones.
constexpr double literal_price = 0.06;

/// The clauses of a node's last step, as if no other node took over a prohibition.
void estimate_sum(Node& node) {
  const Band& band = node.band;
  const Demand& demand = node.demand;
  const std::int64_t defining = band.ways_up_to(demand.high) - band.ways_up_to(demand.low - 1);
  const std::int64_t prohibiting = band.ways_up_to(demand.top()) - band.ways_up_to(demand.high) -
                                   int{node.of_a.capped} - int{node.of_b.capped};
  if (node.kind != Kind::direct) {
    node.conjunctions = static_cast<int>(2 * std::int64_t{demand.wires()} - defining);
  } else if (band.a == 0 || band.b == 0) {
    node.conjunctions = demand.wires();
  } else {
    const auto has_one_way = [&](int sum) {
      return demand.low <= sum && sum <= demand.high && band.first(sum) == band.last(sum);
    };
    node.conjunctions = int{has_one_way(1)} + int{has_one_way(node.size)} +
                        int{node.size > 2 && has_one_way(node.size - 1)};
  }
  node.estimate +=
      static_cast<double>(defining + prohibiting) - node.conjunctions * (1 - conjunction_price);
}

/// Adds in what the node's children cost. `held` wires stay in use while they run.
void adopt_children(Node& node, int held) {
  for (const Node* child : {node.a.node, node.b.node, node.sum.node}) {
    if (child == nullptr) continue;
    node.estimate += child->estimate;
    node.scratch = std::max(node.scratch, child->scratch);
  }
  node.scratch += held;
}

}  // namespace

Cost Network::cost(int n, int k) {
  if (n > max_inputs) {
    throw LimitError("a constraint has " + std::to_string(n) +
                     " literals, and the limit for this encoding is " + std::to_string(max_inputs));
  }
  return meter_.measure(*count(n, root_demand(n, k)));
}

void Network::write(Lits x, int k, Builder& out) {
  write_count(count(x.size(), root_demand(x.size(), k)), x, root_count_, out);
  for (const Wire& wire : root_count_.wires) out.clause(out.broken(), wire);
  if (out.meanings()) out.meanings()->limit(root_count_.subtotal, k);
}

void Network::write_count(const Node* node, Lits x, Unary& count, Builder& out) {
  if (out.meanings()) count.subtotal = interpret_count(node, x.all(), wire_width_, out);
  if (node == nullptr) return;
  count.wires.resize(static_cast<std::size_t>(node->demand.wires()));
  writer_.count(*node, x, count.wires.data(), out);
}

void Network::write_merge(const Node& node, const Unary& a, const Unary& b, int step, Unary& sum,
                          Builder& out) {
  if (out.meanings()) sum.subtotal = interpret_merge(node, a, b, step, wire_width_, out);
  sum.wires.resize(static_cast<std::size_t>(node.demand.wires()));
  writer_.merge(node, a.wires.data(), b.wires.data(), step, sum.wires.data(), out);
}

Node Network::plan_count(int size, const Demand& demand) {
  return by_parts(size, size / 2, demand);
}

Node Network::plan_merge(const Band& band, const Demand& demand) {
  const bool is_comparator = std::int64_t{band.a} * band.b <= 1;
  return is_comparator ? directly(band, demand) : by_odd_even(band, demand);
}

std::size_t Network::Hash::operator()(const Question& question) const noexcept {
  const auto& [band, demand] = question;
  std::size_t hash = 0;
  for (const int part : {band.a, band.b, band.b_lead, demand.low, demand.high + demand.top()}) {
    hash = hash * 1'000'003 + static_cast<std::size_t>(part);
  }
  return hash;
}

const Node* Network::count(int size, const Demand& demand) {
  if (demand.empty()) return nullptr;
  const Question question{Band::unrelated(size, 0), demand};
  if (const auto known = counts_.find(question); known != counts_.end()) return &known->second;
  const Node node = size == 1 ? by_subsets(size, demand) : plan_count(size, demand);
  return &counts_.emplace(question, node).first->second;
}

Merge Network::merge(const Band& band, const Demand& demand) {
  if (demand.empty()) return {};
  // The operands are given, so they can take over no prohibition.
  const Demand all{demand.low, demand.top(), false};
  const Demand of_a = band.demand_on_a(all);
  const Demand of_b = band.demand_on_b(all);
  return {merge_wires(band, of_a, of_b, demand).node, of_a.low - 1, of_b.low - 1};
}

Merge Network::merge_wires(const Band& band, const Demand& of_a, const Demand& of_b,
                           Demand demand) {
  // The wires below those that exist count as true. That overstates only sums below the demand.
  const int a = of_a.wires();
  const int b = of_b.wires();
  const int skipped = of_a.low + of_b.low - 2;
  demand = Demand{demand.low - skipped, demand.high - skipped, demand.capped}.within(a + b);
  if (demand.empty()) return {};
  const Question question{{a, b, a, std::clamp(band.b_lead + of_a.low - of_b.low, 0, b)}, demand};
  if (const auto known = merges_.find(question); known != merges_.end()) return {&known->second};
  const Node node = plan_merge(question.band, demand);
  return {&merges_.emplace(question, node).first->second};
}

Node Network::by_subsets(int size, const Demand& demand) {
  Node node{Kind::subsets, size, demand};
  for (int chosen = demand.low; chosen <= demand.top(); ++chosen) {
    const double price = 1 + literal_price * std::max(chosen - 2, 0);
    node.estimate += price * static_cast<double>(binomial(size, chosen));
  }
  if (demand.wires() > 0 && demand.high == size && size <= widest_wire) {
    node.conjunctions = 1;
    node.estimate -= size == 1 ? 1 : 1 - conjunction_price;
  }
  return node;
}

Node Network::add_counts(Kind kind, const Band& band, const Demand& demand) {
  Node node{kind, band.a + band.b,          demand,
            band, band.demand_on_a(demand), band.demand_on_b(demand)};
  node.split = band.a;
  node.a.node = count(band.a, node.of_a);
  node.b.node = count(band.b, node.of_b);
  node.sum = merge_wires(band, node.of_a, node.of_b, demand);
  if (node.sum.node != nullptr) node.conjunctions = node.sum.node->conjunctions;
  adopt_children(node, node.of_a.wires() + node.of_b.wires());
  return node;
}

Node Network::by_parts(int size, int split, const Demand& demand) {
  return add_counts(Kind::parts, Band::unrelated(split, size - split), demand);
}

Node Network::by_pairs(int size, const Demand& demand) {
  const int pairs = size / 2;
  Node node = add_counts(Kind::pairs, {size - pairs, pairs, size - pairs, 0}, demand);
  node.estimate += pairs * (2 + conjunction_price);
  node.scratch += size;
  return node;
}

Node Network::by_grid(int size, int columns, const Demand& demand) {
  const int rows = (size + columns - 1) / columns;
  Node node{Kind::grid, size, demand};
  node.split = columns;
  node.a.node = count(rows, demand);
  node.b.node = count(columns, Demand::at_most(1));
  node.estimate = 2.0 * size - int{size % columns == 1};
  adopt_children(node, rows + columns);
  return node;
}

Node Network::directly(const Band& band, const Demand& demand) {
  Node node{Kind::direct, band.a + band.b, demand, band, {1, band.a, false}, {1, band.b, false}};
  node.split = band.a;
  estimate_sum(node);
  return node;
}

Node Network::by_odd_even(const Band& band, const Demand& demand, Kind kind) {
  const auto odd = [](int wires) { return (wires + 1) / 2; };
  const auto even = [](int wires) { return wires / 2; };
  const auto part = [](int a, int b, int lead) { return Band{a, b, a, std::min(lead, b)}; };
  const bool crossed = kind == Kind::crossed;
  const Band first = crossed ? part(odd(band.a), even(band.b), even(band.b_lead))
                             : part(odd(band.a), odd(band.b), odd(band.b_lead));
  const Band second = crossed ? part(even(band.a), odd(band.b), even(band.b_lead) + 1)
                              : part(even(band.a), even(band.b), odd(band.b_lead));
  const Band both{first.a + first.b, second.a + second.b, crossed ? 1 : 2, crossed ? 1 : 0};

  Node node{kind, band.a + band.b,          demand,
            both, both.demand_on_a(demand), both.demand_on_b(demand)};
  node.split = band.a;
  node.a = merge(first, node.of_a);
  node.b = merge(second, node.of_b);
  estimate_sum(node);
  adopt_children(node, node.of_a.wires() + node.of_b.wires());
  return node;
}

Node Network::folded(Node node) {
  if (node.demand.wires() > 0 || node.sum.node == nullptr) return node;
  node.estimate += node.a.node->conjunctions * (1 - conjunction_price) - node.sum.node->estimate;
  node.sum = {};
  return node;
}

}  // namespace amk::network
