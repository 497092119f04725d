#pragma once

#include <amk/encoders/cardinality/cost.hpp>
#include <amk/encoders/cardinality/network/walk.hpp>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace amk::network {

/// A wire, of which only the number of literals is known.
struct Width {
  char width;
};

/// Finds a plan's exact size. It walks a node once for each pattern of input widths.
class Meter : Walk<Meter, Width> {
 public:
  explicit Meter(int wire_width) : Walk(wire_width) {}

  /// Whatever the root puts out is prohibited.
  Cost measure(const Node& root) {
    const int outputs = root.demand.wires();
    std::vector space(static_cast<std::size_t>(root.size + outputs + root.scratch), Width{1});
    Width* const out = space.data() + root.size;
    cost_ = {};
    visit(root, {{space.data()}, {space.data()}, out, out + outputs});
    for (int i = 0; i < outputs; ++i) clause(prohibit(), out[i]);
    return cost_;
  }

 private:
  friend Walk;

  struct Head {
    int width;
    bool bound;
  };
  struct Result {
    Cost cost;
    std::vector<Width> outputs;
  };

  void visit(const Node& node, const Call& call) {
    if (call.partners != nullptr) return expand(node, call);
    std::pair key(&node, std::string());
    if (wire_width() > 1) {
      key.second.reserve(static_cast<std::size_t>(node.size));
      NodeInputs<Width>{node, call.a, call.b}.for_each([&](Width in) { key.second += in.width; });
    }
    auto entry = known_.find(key);
    if (entry == known_.end()) {
      const Cost outside = std::exchange(cost_, {});
      expand(node, call);
      Result result{std::exchange(cost_, outside), {call.out, call.out + node.demand.wires()}};
      entry = known_.emplace(std::move(key), std::move(result)).first;
    }
    cost_ += entry->second.cost;
    std::ranges::copy(entry->second.outputs, call.out);
  }

  Head define(Width& wire) {
    ++cost_.aux_vars;
    wire.width = 1;
    return {1, false};
  }
  static Head prohibit(Width with = {0}) { return {with.width, true}; }
  static Width join(Width a, Width b) { return {static_cast<char>(a.width + b.width)}; }

  void clause(Head head, Width a, Width b = {0}) { add(head, 1, a.width + b.width); }
  void clause(Head head, std::span<const Width> premises) {
    std::int64_t width = 0;
    for (const Width wire : premises) width += wire.width;
    add(head, 1, width);
  }
  void clauses(Head head, Wires a, Wires b, int count) {
    if (wire_width() == 1) return add(head, count, 2 * std::int64_t{count});
    for (int i = 0; i < count; ++i) clause(head, a[i], b[i]);
  }

  void add(Head head, std::int64_t count, std::int64_t premises) {
    cost_.clauses += static_cast<std::uint64_t>(count);
    cost_.literals += static_cast<std::uint64_t>(premises + count * head.width);
    if (head.bound) cost_.bounds += static_cast<std::uint64_t>(count);
  }

  Cost cost_;
  std::map<std::pair<const Node*, std::string>, Result> known_;
};

}  // namespace amk::network
