#include <amk/encoders/cardinality/network/meter.hpp>

#include <utility>

namespace amk::network {

Cost Meter::measure(const Node& root) {
  const int wires = root.size + root.demand.wires() + root.scratch;
  std::vector<Width> space(static_cast<std::size_t>(wires), Width{1});
  cost_ = {};
  walk(root, space.data(), space.data() + root.size);
  return cost_;
}

void Meter::visit(const Node& node, const Call& call) {
  if (call.partners != nullptr) return expand(node, call);
  std::string pattern;
  if (wire_width() > 1) {
    pattern.reserve(static_cast<std::size_t>(node.size));
    NodeInputs<Width>{node, call.a, call.b}.for_each([&](Width in) { pattern += in.width; });
  }
  std::pair key(&node, std::move(pattern));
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

Meter::Head Meter::define(Width& wire) {
  ++cost_.aux_vars;
  wire.width = 1;
  return {1, false};
}

void Meter::clause(Head head, std::span<const Width> premises) {
  std::int64_t width = 0;
  for (const Width wire : premises) width += wire.width;
  add(head, 1, width);
}

void Meter::clauses(Head head, Wires a, Wires b, int count) {
  if (wire_width() == 1) return add(head, count, 2 * std::int64_t{count});
  for (int i = 0; i < count; ++i) clause(head, a[i], b[i]);
}

void Meter::add(Head head, std::int64_t count, std::int64_t premises) {
  cost_.clauses += static_cast<std::uint64_t>(count);
  cost_.literals += static_cast<std::uint64_t>(premises + count * head.width);
  if (head.bound) cost_.bounds += static_cast<std::uint64_t>(count);
}

}  // namespace amk::network
