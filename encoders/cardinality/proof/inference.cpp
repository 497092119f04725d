#include <amk/encoders/cardinality/proof/inference.hpp>

#include <algorithm>
#include <utility>

namespace amk {

Inference::State& Inference::state_of(Subtotal number) {
  if (number >= states_.size()) states_.resize(numbers_.numbers_.size());
  return states_[number];
}

Proof::Id Inference::limit(Subtotal number, const Ceiling& ceiling) {
  std::uint32_t& place = state_of(number).limit;
  if (place != none) return std::exchange(limits_[place], ceiling).id;
  place = static_cast<std::uint32_t>(limits_.size());
  limits_.push_back(ceiling);
  return 0;
}

void Inference::suppose(Subtotal number, const Ceiling& ceiling) {
  std::uint32_t& place = state_of(number).supposed;
  if (place != none && supposed_[place].second.value <= ceiling.value) return;
  place = static_cast<std::uint32_t>(supposed_.size());
  supposed_.emplace_back(number, ceiling);
}

std::optional<Proof::Sum> Inference::refute(std::span<const Lit> clause) {
  last_flows_.resize(numbers_.links_.size(), none);
  for (const Lit literal : clause) {
    if (const std::optional<Subtotal> leaf = numbers_.find(~literal)) raise(*leaf, 1, none, none);
  }
  std::optional<Proof::Sum> sum;
  for (std::uint32_t next = 0; next < rises_.size() && !sum; ++next) {
    if (const Ceiling* const ceiling = passed_by(rises_[next], clause)) {
      explain(rises_[next], 1, false, sum.emplace(ceiling->id));
    } else {
      spread(next);
    }
  }
  forget();
  return sum;
}

const Inference::Ceiling* Inference::passed_by(const Rise& rise, std::span<const Lit> clause) {
  const State& state = state_of(rise.number);
  if (state.supposed != none && rise.to > supposed_[state.supposed].second.value)
    return &supposed_[state.supposed].second;
  if (state.limit == none || rise.to <= limits_[state.limit].value) return nullptr;
  const Ceiling& ceiling = limits_[state.limit];
  return !ceiling.guard || std::ranges::count(clause, ~*ceiling.guard) > 0 ? &ceiling : nullptr;
}

void Inference::raise(Subtotal number, Wide value, std::uint32_t link, std::uint32_t flow) {
  Wide& least = state_of(number).least;
  if (value > least) rises_.push_back({number, std::exchange(least, value), value, link, flow});
}

void Inference::spread(std::uint32_t rise) {
  const Wide step = rises_[rise].to - rises_[rise].from;
  for (const auto [index, source] : numbers_.numbers_[rises_[rise].number].uses) {
    const Subtotals::Link& link = numbers_.links_[index];
    const auto flow = static_cast<std::uint32_t>(flows_.size());
    const std::uint32_t previous = std::exchange(last_flows_[index], flow);
    const Wide total = (previous == none ? link.constant : flows_[previous].total) +
                       link.sources[source].times * step;
    flows_.push_back({rise, source, previous, total});
    raise(link.target, link.divisor == 1 ? total : (total + link.divisor - 1) / link.divisor, index,
          flow);
  }
}

/// Adds the steps that say that the number has risen, where the clause is false. The terms of
/// sources that stay at 0 are left to the final weakening, unless a division comes before it.
void Inference::explain(const Rise& rise, Wide times, bool is_divided, Proof::Sum& sum) const {
  if (rise.link == none) return;
  const Subtotals::Link& link = numbers_.links_[rise.link];
  const bool divides = link.divisor != 1;
  Proof::Sum dividend;
  Proof::Sum& part = divides ? dividend : sum;
  const Wide scale = divides ? 1 : times;
  part.add(link.id, scale);
  const auto has_risen = [&](std::size_t source, std::uint32_t after) {
    for (std::uint32_t flow = rise.flow; flow != after; flow = flows_[flow].previous) {
      if (flows_[flow].source == source) return true;
    }
    return false;
  };
  for (std::uint32_t flow = rise.flow; flow != none; flow = flows_[flow].previous) {
    const std::uint32_t source = flows_[flow].source;
    if (has_risen(source, flow)) continue;
    explain(rises_[flows_[flow].rise], scale * link.sources[source].times, is_divided || divides,
            part);
  }
  if (!is_divided && !divides) return;
  for (std::size_t source = 0; source < link.sources.size(); ++source) {
    if (has_risen(source, none)) continue;
    for (const auto [weight, literal] : numbers_.at_least(link.sources[source].number, 0).terms)
      part.add(literal, scale * link.sources[source].times * weight);
  }
  if (divides) sum.add(dividend.divide(link.divisor), times);
}

void Inference::forget() {
  for (const Rise& rise : rises_) {
    states_[rise.number].least = 0;
    for (const Subtotals::Use& use : numbers_.numbers_[rise.number].uses)
      last_flows_[use.link] = none;
  }
  for (const auto& [number, ceiling] : supposed_) states_[number].supposed = none;
  rises_.clear();
  flows_.clear();
  supposed_.clear();
}

}  // namespace amk
