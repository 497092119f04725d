#include <amk/search/cores/rewritten_sum.hpp>

#include <algorithm>
#include <utility>

namespace amk {

RewrittenSum::RewrittenSum(const PricedSum& start, Search& search, const AtMostOneGroups& groups,
                           const Locality& locality)
    : search_(search), groups_(groups), counters_(search.pool, search.added) {
  if (search.proof() != nullptr) certificate_ = std::make_shared<SumCertificate>(*search.proof());
  enter(start.equalities, 1);
  for (const auto [weight, literal] : start.terms) add({literal, weight, locality.place(literal)});
  for (const auto& [literals, least, price, certified] : start.surpluses) {
    std::vector<Place> places(literals.size());
    std::ranges::transform(literals, places.begin(),
                           [&](Lit literal) { return locality.place(literal); });
    add_counter(literals, places, least, price, enter(certified, price));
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

SumCertificate::Entry RewrittenSum::enter(Proof::Id inequality, Weight times) {
  return certificate_ ? certificate_->add(inequality, times) : 0;
}

void RewrittenSum::raise_floor(Weight amount) {
  search_.raise_lower(floor_ += amount, [proof = search_.proof(), certificate = certificate_] {
    return proof->derive(certificate->total());
  });
}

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
  std::vector<Lit> wishes;
  wishes.reserve(softs.size());
  for (const std::size_t index : softs) wishes.push_back(~softs_[index].literal);
  const Proof::Id all_but_one = certificate_ ? groups_.certify(*search_.proof(), wishes) : 0;
  std::vector<Lit> clause;
  Weight proved = 0;
  for (std::size_t j = 0; j < softs.size(); ++j) {
    const Weight next = j + 1 < softs.size() ? softs_[softs[j + 1]].weight : 0;
    const Weight step = std::exchange(softs_[softs[j]].weight, 0) - next;
    proved += next;
    clause.push_back(wishes[j]);
    if (step == 0) continue;
    const Lit all = clause.size() == 1 ? ~clause.front() : Lit(search_.pool.fresh());
    clause.push_back(all);
    if (clause.size() > 2) {
      if (certificate_) certify_rung(all, wishes, j + 1, step, all_but_one);
      search_.add(clause);
    }
    clause.assign(1, ~all);
    add({all, step, place, ladders_.size() - 1});
  }
  raise_floor(proved);
}

/// The first `size` literals of a group, negated, come to at least `size` - 1, plus `all`.
void RewrittenSum::certify_rung(Lit all, std::span<const Lit> group, std::size_t size, Weight step,
                                Proof::Id all_but_one) {
  Proof& proof = *search_.proof();
  Inequality count{{}, static_cast<Wide>(size)};
  for (const Lit wish : group.first(size)) count.add(1, ~wish);
  const Proof::Id if_true = proof.define(all, count).if_true;
  --count.degree;
  certificate_->take_digit(enter(proof.implied(count, all_but_one), step),
                           static_cast<Weight>(size), if_true);
}

Lit RewrittenSum::digit(Ladder& ladder, Weight value) {
  const Lit literal = counters_.at_least(*ladder.counter, value);
  if (!certificate_ || value <= ladder.certified_digit) return literal;
  const Proof::Definition meaning = counters_.definition(*ladder.counter, value);
  certificate_->take_digit(ladder.entry, ladder.certified_digit = value, meaning.if_true);
  // It implies the digit before it.
  if (const Proof::Id before = std::exchange(ladder.if_false, meaning.if_false))
    search_.proof()->derive(Proof::Sum(before).add(meaning.if_true).saturate());
  return literal;
}

std::optional<std::size_t> RewrittenSum::add_rung(std::size_t index) {
  Ladder& ladder = ladders_[index];
  if (!ladder.counter || ladder.next_digit > counters_.most(*ladder.counter)) return std::nullopt;
  return add({digit(ladder, ladder.next_digit++), ladder.weight, ladder.place, index});
}

RewrittenSum::Core RewrittenSum::split_off(std::vector<std::size_t> softs) {
  Weight least = max_weight_sum;
  std::vector<Lit> clause;
  for (const std::size_t index : softs) {
    least = std::min(least, softs_[index].weight);
    clause.push_back(softs_[index].literal);
  }
  const SumCertificate::Entry entry = enter(search_.add(clause), least);
  for (const std::size_t index : softs) {
    softs_[index].weight -= least;
    // Once a counter's last digit may be true, the next one needs watching.
    const std::optional<std::size_t> ladder = softs_[index].ladder;
    if (ladder && ladders_[*ladder].rungs.back() == index) add_rung(*ladder);
  }
  raise_floor(least);
  return {std::move(softs), least, entry};
}

std::optional<std::size_t> RewrittenSum::relax(const Core& core) {
  std::vector<Lit> literals;
  std::vector<Place> places;
  for (const std::size_t index : core.softs) {
    literals.push_back(softs_[index].literal);
    places.push_back(softs_[index].place);
  }
  return add_counter(literals, places, 1, core.weight, core.entry);
}

/// Each true literal beyond `least` is to cost `weight`.
std::optional<std::size_t> RewrittenSum::add_counter(std::span<const Lit> literals,
                                                     std::span<const Place> places, Weight least,
                                                     Weight weight, SumCertificate::Entry entry) {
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
      {{}, counters_.sum(tree_by_place(std::move(parts)), 1), weight, least + 1, middle, entry});
  return add_rung(ladders_.size() - 1);
}

void RewrittenSum::harden() {
  Proof::Id within_room = 0;
  for (Soft& soft : softs_) {
    if (soft.weight == 0 || soft.weight <= room()) continue;
    if (certificate_ && within_room == 0)
      within_room = search_.proof()->derive(certificate_->total().add(search_.below_upper()));
    search_.add(std::array{~soft.literal}, {&within_room, 1});
    soft.weight = 0;
    if (soft.ladder) ladders_[*soft.ladder].counter.reset();
  }
  if (certificate_) search_.proof()->erase(within_room);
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
  for (Ladder& ladder : ladders_) {
    SumPart part;
    for (const std::size_t rung : ladder.rungs) {
      if (softs_[rung].weight > 0)
        part.terms.push_back({softs_[rung].weight, softs_[rung].literal});
    }
    for (Weight value = ladder.next_digit, last = last_digit(ladder); value <= last; ++value)
      part.terms.push_back({ladder.weight, digit(ladder, value)});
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
