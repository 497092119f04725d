#include <amk/engine/exchange.hpp>
#include <amk/support/worker.hpp>

#include <atomic>

namespace amk {

struct Exchange::Header {
  /// Twice the number of solutions so far, and odd while one is written.
  std::atomic<std::uint64_t> version = 0;
  std::atomic<Weight> cost = 0;
  std::atomic<Weight> bound = 0;
  std::atomic<std::size_t> units = 0;
};

Exchange::Exchange(const Model& model)
    : variables_(model.variables), header_(share_with_children<Header>()) {
  const std::size_t integers = model.integers.variables.size();
  const auto booleans = static_cast<std::size_t>(variables_);
  arrays_ = shared_bytes(integers * sizeof(Value) + booleans * (2 * sizeof(Lit) + sizeof(bool)));
  integers_ = {static_cast<Value*>(arrays_.get()), integers};
  units_ = {reinterpret_cast<Lit*>(integers_.data() + integers), 2 * booleans};
  booleans_ = {reinterpret_cast<bool*>(units_.data() + units_.size()), booleans};
  is_unit_.resize(units_.size());
  header_->bound = best_conceivable_cost(model);
}

Exchange::Standing Exchange::standing() const {
  // The units first: the cost is then at least as good as any that they rest on.
  const std::span<const Lit> units = units_.first(header_->units);
  const bool has_solution = header_->version >= 2;
  return {has_solution ? std::optional<Weight>(header_->cost) : std::nullopt, header_->bound,
          units};
}

std::optional<Assignment> Exchange::solution() const {
  const std::uint64_t version = header_->version;
  if (version == 0 || version % 2 == 1) return std::nullopt;
  Assignment values(variables_);
  values.integers.assign(integers_.begin(), integers_.end());
  for (std::size_t index = 0; index < booleans_.size(); ++index) {
    if (booleans_[index]) values.make_true(Var(static_cast<int>(index) + 1));
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  return header_->version == version ? std::optional(std::move(values)) : std::nullopt;
}

void Exchange::put_solution(const Assignment& values, Weight cost) {
  ++header_->version;
  std::ranges::copy(values.integers, integers_.begin());
  for (std::size_t index = 0; index < booleans_.size(); ++index)
    booleans_[index] = values[Var(static_cast<int>(index) + 1)];
  header_->cost = cost;
  ++header_->version;
}

void Exchange::put_bound(Weight bound) { header_->bound = bound; }

void Exchange::put_unit(Lit unit) {
  const std::size_t place =
      2 * static_cast<std::size_t>(unit.var().number() - 1) + (unit.negative() ? 1 : 0);
  if (is_unit_.at(place)) return;
  is_unit_[place] = true;
  units_[header_->units] = unit;
  ++header_->units;
}

}  // namespace amk
