#include <amk/search/rewritten_sum.hpp>

#include <algorithm>
#include <utility>

namespace amk {

RewrittenSum::RewrittenSum(const PricedSum& start, Search& search, const AtMostOneGroups& groups,
                           const Locality& locality)
    : search_(search), groups_(groups), counters_(search.pool, search.added) {
  for (const auto [weight, literal] : start.terms) add({literal, weight, locality.place(literal)});
  for (const auto& [literals, least, price] : start.surpluses) {
    std::vector<Place> places(literals.size());
    std::ranges::transform(literals, places.begin(),
                           [&](Lit literal) { return locality.place(literal); });
    add_counter(literals, places, least, price);
  }
  raise_floor(start.floor);
}

std::size_t RewrittenSum::add(const Soft& soft) {
  indices_[soft.literal.dimacs()] = softs_.size();
  if (soft.ladder) ladders_[*soft.ladder].rungs.push_back(softs_.size());
  softs_.push_back(soft);
  search_.keep(soft.literal);
  return softs_.size() - 1;
}

void RewrittenSum::raise_floor(Weight amount) { search_.raise_lower(floor_ += amount); }

void RewrittenSum::use_groups() {
  std::vector<Lit> wishes;
  for (const Soft& soft : softs_) {
    if (!soft.ladder) wishes.push_back(~soft.literal);
  }
  for (AtMostOneGroups::Group& group : groups_.find(wishes)) add_group(std::move(group.members));
}

/// The heaviest one that is false saves its weight. So rung j, "the j heaviest are all true", costs
/// the difference between the weights j and j + 1.
void RewrittenSum::add_group(std::vector<std::size_t> softs) {
  std::ranges::stable_sort(softs, std::greater(), [&](auto index) { return softs_[index].weight; });
  const Place place = softs_[softs.front()].place;
  ladders_.push_back({.rungs = {}, .place = place});
  std::vector<Lit> clause;
  Weight proved = 0;
  for (std::size_t j = 0; j < softs.size(); ++j) {
    const Weight next = j + 1 < softs.size() ? softs_[softs[j + 1]].weight : 0;
    const Weight step = std::exchange(softs_[softs[j]].weight, 0) - next;
    proved += next;
    clause.push_back(~softs_[softs[j]].literal);
    if (step == 0) continue;
    const Lit all = clause.size() == 1 ? ~clause.front() : Lit(search_.pool.fresh());
    clause.push_back(all);
    if (clause.size() > 2) search_.added.add(clause);
    clause.assign(1, ~all);
    add({all, step, place, ladders_.size() - 1});
  }
  raise_floor(proved);
}

std::optional<std::size_t> RewrittenSum::add_rung(std::size_t index) {
  Ladder& ladder = ladders_[index];
  if (!ladder.counter || ladder.next_digit > counters_.most(*ladder.counter)) return std::nullopt;
  return add({counters_.at_least(*ladder.counter, ladder.next_digit++), ladder.weight, ladder.place,
              index});
}

RewrittenSum::Core RewrittenSum::split_off(std::vector<std::size_t> softs) {
  Weight least = max_weight_sum;
  std::vector<Lit> clause;
  for (const std::size_t index : softs) {
    least = std::min(least, softs_[index].weight);
    clause.push_back(softs_[index].literal);
  }
  search_.added.add(clause);
  for (const std::size_t index : softs) {
    softs_[index].weight -= least;
    // Once a counter's last digit may be true, the next one needs watching.
    const std::optional<std::size_t> ladder = softs_[index].ladder;
    if (ladder && ladders_[*ladder].rungs.back() == index) add_rung(*ladder);
  }
  raise_floor(least);
  return {std::move(softs), least};
}

std::optional<std::size_t> RewrittenSum::relax(const Core& core) {
  std::vector<Lit> literals;
  std::vector<Place> places;
  for (const std::size_t index : core.softs) {
    literals.push_back(softs_[index].literal);
    places.push_back(softs_[index].place);
  }
  return add_counter(literals, places, 1, core.weight);
}

/// Each true literal beyond `least` is to cost `weight`.
std::optional<std::size_t> RewrittenSum::add_counter(std::span<const Lit> literals,
                                                     std::span<const Place> places, Weight least,
                                                     Weight weight) {
  std::vector<PlacedPart> parts;
  for (const AtMostOneGroups::Group& group : groups_.partition(literals)) {
    parts.push_back({places[group.members.front()], {{}, SumPart::Kind::exclusive}});
    for (const std::size_t member : group.members)
      parts.back().part.terms.push_back({1, literals[member]});
  }
  if (std::ssize(parts) <= least) return std::nullopt;
  std::ranges::stable_sort(parts, {}, &PlacedPart::place);
  const Place middle = parts[parts.size() / 2].place;
  ladders_.push_back(
      {{}, counters_.sum(tree_by_place(std::move(parts)), 1), weight, least + 1, middle});
  return add_rung(ladders_.size() - 1);
}

void RewrittenSum::harden() {
  for (Soft& soft : softs_) {
    if (soft.weight == 0 || soft.weight <= room()) continue;
    search_.added.add(~soft.literal);
    soft.weight = 0;
    if (soft.ladder) ladders_[*soft.ladder].counter.reset();
  }
}

/// Past this digit, the ladder alone is too much.
Weight RewrittenSum::last_digit(const Ladder& ladder) const {
  if (!ladder.counter) return 0;
  Weight left = room();
  for (const std::size_t rung : ladder.rungs) left -= std::min(left + 1, softs_[rung].weight);
  if (left < 0) return 0;
  const Weight most = counters_.most(*ladder.counter);
  return std::min(most, ladder.next_digit + std::min(most, left / ladder.weight));
}

std::uint64_t RewrittenSum::clauses_for_rest() const {
  std::uint64_t clauses = 0;
  for (const Ladder& ladder : ladders_) {
    if (const Weight last = last_digit(ladder); last >= ladder.next_digit) {
      clauses += counters_.clauses_for(*ladder.counter, ladder.next_digit, last) / 2;
    }
  }
  return clauses;
}

SumTree RewrittenSum::rest() {
  std::vector<PlacedPart> parts;
  for (const Ladder& ladder : ladders_) {
    SumPart part;
    for (const std::size_t rung : ladder.rungs) {
      if (softs_[rung].weight > 0)
        part.terms.push_back({softs_[rung].weight, softs_[rung].literal});
    }
    for (Weight digit = ladder.next_digit, last = last_digit(ladder); digit <= last; ++digit) {
      part.terms.push_back({ladder.weight, counters_.at_least(*ladder.counter, digit)});
    }
    if (!part.terms.empty()) parts.push_back({ladder.place, std::move(part)});
  }
  std::vector<Lit> singles;
  for (const Soft& soft : softs_) {
    if (!soft.ladder && soft.weight > 0) singles.push_back(soft.literal);
  }
  for (const AtMostOneGroups::Group& group : groups_.partition(singles)) {
    PlacedPart& placed = parts.emplace_back(0, SumPart{{}, SumPart::Kind::exclusive});
    for (const std::size_t member : group.members) {
      const Soft& soft = softs_[index_of(singles[member])];
      placed.part.terms.push_back({soft.weight, soft.literal});
      if (member == group.members[group.members.size() / 2]) placed.place = soft.place;
    }
  }
  return tree_by_place(std::move(parts));
}

}  // namespace amk
