#include <amk/encoders/weighted/parts/grouping.hpp>

#include <algorithm>

namespace amk::weighted {
namespace {

using Group = AtMostOneGroups::Group;

/// Turning fewer terms round takes more clauses than it saves.
constexpr std::size_t fewest_to_turn = 3;

struct Found {
  Group group;
  /// Whether it is the negations of the terms that exclude each other.
  bool negated;
};

std::vector<Found> find_groups(std::span<const WeightedLit> terms, const AtMostOneGroups& known,
                               bool guarded) {
  std::vector<Lit> literals = literals_of(terms);
  std::vector<Found> candidates;
  for (Group& group : known.find(literals)) candidates.push_back({std::move(group), false});
  if (guarded) {
    // An exhaustive group would not tell the guard when only its too heavy terms are left.
    for (Found& found : candidates) found.group.exactly_one = false;
  } else {
    for (Lit& lit : literals) lit = ~lit;
    for (Group& group : known.find(literals)) candidates.push_back({std::move(group), true});
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Found& found) { return found.group.members.size(); });

  std::vector<bool> taken(terms.size());
  std::vector<Found> chosen;
  for (auto& [group, negated] : candidates) {
    if (std::erase_if(group.members, [&](std::size_t place) { return taken[place]; }) > 0) {
      group.exactly_one = false;
    }
    if (group.members.size() < (negated ? fewest_to_turn : 2)) continue;
    for (const std::size_t place : group.members) taken[place] = true;
    chosen.push_back({std::move(group), negated});
  }
  return chosen;
}

/// At most one of these terms is false. They then weigh a constant, which is returned, and what
/// the false one falls short of the heaviest; with none false, all of the heaviest.
Weight turn_round(std::vector<WeightedLit>& terms, bool exactly_one, const AtMostOneGroups& known,
                  std::optional<Premise>& premise, Builder& out) {
  const Weight heaviest = std::ranges::max(terms, {}, &WeightedLit::weight).weight;
  Weight constant = -heaviest;
  for (WeightedLit& term : terms) {
    constant += term.weight;
    term = {heaviest - term.weight, ~term.literal};
  }
  const std::vector<Lit> group = literals_of(terms);
  if (!exactly_one) {
    terms.push_back({heaviest, out.fresh()});
    out.define(literals_of(terms));
  }
  if (premise) {
    Proof& proof = *out.sink().proof();
    premise->add(exactly_one ? known.certify_by_row(proof, group)
                             : known.complete(proof, group, terms.back().literal).first,
                 heaviest);
  }
  return constant;
}

}  // namespace

bool regroup(NormalForm& form, const AtMostOneGroups& known, Builder& out) {
  const std::vector<Found> found = find_groups(form.terms(), known, out.guard().has_value());
  if (found.empty()) return false;
  if (form.premise()) form.premise()->rely_on(known);
  const std::vector<WeightedLit> terms(form.terms().begin(), form.terms().end());
  std::vector<const Found*> group_of(terms.size());
  for (const Found& each : found) {
    for (const std::size_t place : each.group.members) group_of[place] = &each;
  }

  // A group stands where its first term stood.
  form.clear(form.bound());
  std::vector<WeightedLit> members;
  for (std::size_t place = 0; place < terms.size(); ++place) {
    if (group_of[place] == nullptr) {
      form.add_group({&terms[place], 1}, false);
    } else if (const auto& [group, negated] = *group_of[place]; group.members.front() == place) {
      members.clear();
      for (const std::size_t member : group.members) members.push_back(terms[member]);
      if (negated)
        form.add_constant(turn_round(members, group.exactly_one, known, form.premise(), out));
      form.add_group(members, negated || group.exactly_one);
    }
  }
  form.simplify();
  return true;
}

}  // namespace amk::weighted
