#include <amk/encoders/cardinality/shape.hpp>
#include <amk/encoders/weighted/groups.hpp>
#include <amk/problems/inequalities.hpp>

#include <algorithm>
#include <array>
#include <queue>
#include <tuple>

namespace amk {
namespace {

/// Only a literal's largest sets are looked at, so that one in very many costs no more.
constexpr std::size_t most_sets_tried = 32;

template <class Item>
void sort_and_deduplicate(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

/// The pairs that start with `lit`, of a vector that is sorted by that part.
template <class Second>
std::span<const std::pair<Lit, Second>> starting_with(
    const std::vector<std::pair<Lit, Second>>& pairs, Lit lit) {
  return std::ranges::equal_range(pairs, lit, {}, &std::pair<Lit, Second>::first);
}

bool excludes(std::span<const std::pair<Lit, Lit>> exclusions, Lit lit) {
  return std::ranges::binary_search(exclusions, lit, {}, &std::pair<Lit, Lit>::second);
}

std::vector<Lit> negations(std::span<const Lit> literals) {
  std::vector<Lit> negated(literals.begin(), literals.end());
  for (Lit& lit : negated) lit = ~lit;
  return negated;
}

/// Calls `visit` with each set of literals of which the model needs one or more, sorted.
void for_each_disjunction(const Model& model, auto visit) {
  std::vector<Lit> literals;
  const auto pass_on = [&] {
    sort_and_deduplicate(literals);
    if (literals.size() >= 2) visit(literals);
  };
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    literals.clear();
    for (const std::int32_t word : clause) literals.emplace_back(word);
    pass_on();
  });
  for (const Constraint constraint : model.constraints) {
    if (constraint.guard) continue;
    if (constraint.at_least == 1) {
      literals.assign(constraint.literals.begin(), constraint.literals.end());
      pass_on();
    }
    if (constraint.at_most == std::ssize(constraint.literals) - 1) {
      literals = negations(constraint.literals);
      pass_on();
    }
  }
}

}  // namespace

AtMostOneGroups::AtMostOneGroups(const Model& model) {
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    if (clause.size() == 2) add_exclusion(~Lit(clause[0]), ~Lit(clause[1]));
  });
  for (const Constraint constraint : model.constraints) {
    const Shape shape = Shape::of(constraint);
    if (shape.guarded || shape.impossible()) continue;
    if (shape.most_true() == 1) {
      add_at_most_one({constraint.literals.begin(), constraint.literals.end()}, shape.at_least > 0);
    }
    if (shape.most_false() == 1) {
      add_at_most_one(negations(constraint.literals), shape.at_most < shape.n);
    }
  }
  sort_and_deduplicate(exclusions_);
  index_sets();
  if (sets_.empty() && exclusions_.empty()) return;

  // Exactly one is often written in two halves.
  const std::size_t stated = sets_.size();
  for_each_disjunction(model, [&](const std::vector<Lit>& clause) {
    if (!completes_stated_set(clause) && is_clique(clause)) sets_.push_back({clause, true});
  });
  if (sets_.size() > stated) index_sets();
}

void AtMostOneGroups::add_at_most_one(std::vector<Lit> literals, bool exactly_one) {
  const std::size_t written = literals.size();
  sort_and_deduplicate(literals);
  const bool is_row = literals.size() == written;
  if (literals.size() == 2) add_exclusion(literals[0], literals[1]);
  if (literals.size() > 2) sets_.push_back({std::move(literals), exactly_one, is_row});
}

void AtMostOneGroups::add_exclusion(Lit a, Lit b) {
  if (a == b) return;
  exclusions_.emplace_back(a, b);
  exclusions_.emplace_back(b, a);
}

void AtMostOneGroups::index_sets() {
  std::ranges::stable_sort(sets_, std::greater(),
                           [](const Stated& set) { return set.sorted.size(); });
  memberships_.clear();
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    for (const Lit lit : sets_[set].sorted) memberships_.emplace_back(lit, set);
  }
  std::ranges::sort(memberships_);
}

bool AtMostOneGroups::completes_stated_set(const std::vector<Lit>& clause) {
  for (const auto& [lit, set] : sets_with(clause.front())) {
    if (sets_[set].sorted != clause) continue;
    sets_[set].exactly_one = true;
    return true;
  }
  return false;
}

bool AtMostOneGroups::is_clique(std::span<const Lit> clause) const {
  for (; clause.size() > 1; clause = clause.subspan(1)) {
    const auto excluded = excluded_by(clause.front());
    for (const Lit other : clause.subspan(1)) {
      if (!excludes(excluded, other)) return false;
    }
  }
  return true;
}

std::span<const AtMostOneGroups::Membership> AtMostOneGroups::sets_with(Lit lit) const {
  const auto all = starting_with(memberships_, lit);
  return all.first(std::min(all.size(), most_sets_tried));
}

std::span<const AtMostOneGroups::Exclusion> AtMostOneGroups::excluded_by(Lit lit) const {
  return starting_with(exclusions_, lit);
}

/// Groups one list of literals: by the stated sets, and what is left by cliques of exclusions.
class AtMostOneGroups::Search {
 public:
  Search(const AtMostOneGroups& known, std::span<const Lit> literals)
      : known_(known), literals_(literals), free_(literals.size()) {
    for (std::size_t place = 0; place < literals.size(); ++place) {
      places_.emplace_back(literals[place], place);
    }
    // A literal does not exclude itself, so only its first place can be in a group.
    std::ranges::sort(places_);
    places_.erase(std::ranges::unique(places_, {}, &Place::first).begin(), places_.end());
    for (const auto& [lit, place] : places_) free_[place] = true;
  }

  std::vector<Group> run() && {
    take_stated_sets();
    for (std::size_t place = 0; place < literals_.size(); ++place) {
      if (free_[place]) take_clique(place);
    }
    return std::move(found_);
  }

 private:
  using Place = std::pair<Lit, std::size_t>;

  void take(Group group) {
    for (const std::size_t place : group.members) free_[place] = false;
    std::ranges::sort(group.members);
    found_.push_back(std::move(group));
  }

  /// The part of each stated set that is in the list.
  std::vector<Group> overlaps() const {
    std::vector<std::pair<std::size_t, std::size_t>> hits;
    for (const auto& [lit, place] : places_) {
      for (const Membership& membership : known_.sets_with(lit)) {
        hits.emplace_back(membership.second, place);
      }
    }
    std::ranges::sort(hits);
    std::vector<Group> parts;
    for (std::size_t begin = 0, end = 0; begin < hits.size(); begin = end) {
      while (end < hits.size() && hits[end].first == hits[begin].first) ++end;
      if (end - begin < 2) continue;
      const Stated& set = known_.sets_[hits[begin].first];
      parts.push_back({{}, set.exactly_one && end - begin == set.sorted.size()});
      for (std::size_t hit = begin; hit < end; ++hit)
        parts.back().members.push_back(hits[hit].second);
    }
    return parts;
  }

  /// Largest first. A part that has lost members to another goes back into the queue.
  void take_stated_sets() {
    std::vector<Group> parts = overlaps();
    std::priority_queue<std::tuple<std::size_t, bool, std::ptrdiff_t>> queue;
    const auto enqueue = [&](const Group& part) {
      if (part.members.size() < 2) return;
      queue.emplace(part.members.size(), part.exactly_one, parts.data() - &part);
    };
    for (const Group& part : parts) enqueue(part);
    while (!queue.empty()) {
      Group& part = *(parts.data() - std::get<2>(queue.top()));
      queue.pop();
      if (std::erase_if(part.members, [&](std::size_t place) { return !free_[place]; }) == 0) {
        take(std::move(part));
      } else {
        part.exactly_one = false;
        enqueue(part);
      }
    }
  }

  /// The free places whose literals `lit` excludes, found from the shorter of the two lists.
  std::vector<std::size_t> free_rivals(Lit lit) const {
    const auto excluded = known_.excluded_by(lit);
    std::vector<std::size_t> rivals;
    if (excluded.size() < places_.size()) {
      for (const Exclusion& exclusion : excluded) {
        for (const Place& place : starting_with(places_, exclusion.second)) {
          rivals.push_back(place.second);
        }
      }
    } else {
      for (const auto& [other, place] : places_) {
        if (excludes(excluded, other)) rivals.push_back(place);
      }
    }
    std::erase_if(rivals, [&](std::size_t place) { return !free_[place]; });
    std::ranges::sort(rivals, std::greater());
    return rivals;
  }

  void take_clique(std::size_t first) {
    std::vector<std::size_t> rivals = free_rivals(literals_[first]);
    if (rivals.empty()) return;
    Group clique{{first}};
    while (!rivals.empty()) {
      clique.members.push_back(rivals.back());
      const auto excluded = known_.excluded_by(literals_[rivals.back()]);
      std::erase_if(rivals,
                    [&](std::size_t place) { return !excludes(excluded, literals_[place]); });
    }
    take(std::move(clique));
  }

  const AtMostOneGroups& known_;
  std::span<const Lit> literals_;
  std::vector<Place> places_;
  std::vector<bool> free_;
  std::vector<Group> found_;
};

std::vector<AtMostOneGroups::Group> AtMostOneGroups::find(std::span<const Lit> literals) const {
  if (sets_.empty() && exclusions_.empty()) return {};
  return Search(*this, literals).run();
}

std::vector<AtMostOneGroups::Group> AtMostOneGroups::partition(
    std::span<const Lit> literals) const {
  std::vector<Group> groups = find(literals);
  std::vector<bool> grouped(literals.size());
  for (const Group& group : groups) {
    for (const std::size_t place : group.members) grouped[place] = true;
  }
  for (std::size_t place = 0; place < literals.size(); ++place) {
    if (!grouped[place]) groups.push_back({{place}});
  }
  std::ranges::sort(groups, {}, [](const Group& group) { return group.members.front(); });
  return groups;
}

/// Each new variable is the count so far. It fits one bit, as the next literal makes the earlier
/// ones false by unit propagation.
Proof::Id AtMostOneGroups::certify(Proof& proof, std::span<const Lit> group) {
  if (group.size() < 2) return 0;
  const Proof::Id before = proof.latest();
  Proof::Sum sum;
  Lit count = group.front();
  for (const Lit literal : group.subspan(1)) {
    proof.propagated(std::array{~count, ~literal});
    const Lit next = proof.fresh();
    const Inequality covers{{{1, next}, {-1, count}, {-1, literal}}};
    sum.add(proof.redundant(covers, std::array{next}));
    proof.redundant({{{-1, next}, {1, count}, {1, literal}}}, std::array{~next});
    count = next;
  }
  const Proof::Id id = proof.derive(sum.add(~count));
  proof.erase_between(before, id - 1);
  return id;
}

Proof::Id AtMostOneGroups::certify_by_row(Proof& proof, std::span<const Lit> group) const {
  for (const auto& [first, index] : sets_with(group.front())) {
    const Stated& set = sets_[index];
    const auto is_member = [&](Lit lit) { return std::ranges::binary_search(set.sorted, lit); };
    if (set.is_row && std::ranges::all_of(group, is_member))
      return proof.implied(at_most_side(at_most(1, group)),
                           proof.recall(at_most_side(at_most(1, set.sorted))));
  }
  return certify(proof, group);
}

std::pair<Proof::Id, Proof::Id> AtMostOneGroups::complete(Proof& proof, std::span<const Lit> group,
                                                          Lit none) const {
  certify_by_row(proof, group);
  std::vector<Lit> all(group.begin(), group.end());
  all.push_back(none);
  const Proof::Id first = proof.redundant(at_most_side(at_most(1, all)), std::array{~none});
  return {first, proof.redundant(at_least_side(at_least(1, all)), std::array{none})};
}

}  // namespace amk
