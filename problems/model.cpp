#include <amk/problems/model.hpp>
#include <amk/problems/renumber.hpp>

#include <algorithm>

namespace amk {

void ConstraintList::add(const Constraint& constraint) {
  literals_.insert(literals_.end(), constraint.literals.begin(), constraint.literals.end());
  entries_.push_back({literals_.size(), constraint.at_least, constraint.at_most, constraint.guard});
}

Constraint ConstraintList::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const std::size_t begin = index == 0 ? 0 : entries_[index - 1].end;
  return {std::span(literals_).subspan(begin, entry.end - begin), entry.at_least, entry.at_most,
          entry.guard};
}

std::span<Lit> ConstraintList::literals_of(std::size_t index) {
  const std::size_t size = (*this)[index].literals.size();
  return std::span(literals_).first(entries_[index].end).last(size);
}

void WeightedList::add(const WeightedConstraint& constraint) {
  terms_.insert(terms_.end(), constraint.terms.begin(), constraint.terms.end());
  entries_.push_back({terms_.size(), constraint.at_least, constraint.at_most, constraint.guard});
}

WeightedConstraint WeightedList::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const std::size_t begin = index == 0 ? 0 : entries_[index - 1].end;
  return {std::span(terms_).subspan(begin, entry.end - begin), entry.at_least, entry.at_most,
          entry.guard};
}

std::span<WeightedLit> WeightedList::terms_of(std::size_t index) {
  const std::size_t size = (*this)[index].terms.size();
  return std::span(terms_).first(entries_[index].end).last(size);
}

bool holds(const WeightedConstraint& constraint, const Assignment& values) {
  if (constraint.guard && !values[*constraint.guard]) return true;
  __int128 sum = 0;
  for (const auto [weight, literal] : constraint.terms) sum += values[literal] ? weight : 0;
  return constraint.at_least <= sum && sum <= constraint.at_most;
}

bool holds(const Constraint& constraint, const Assignment& values) {
  if (constraint.guard && !values[*constraint.guard]) return true;
  const auto count = std::ranges::count_if(constraint.literals, [&](Lit x) { return values[x]; });
  return constraint.at_least <= count && count <= constraint.at_most;
}

std::optional<std::string> find_violation(const Model& model, const Assignment& values) {
  if (values.variables() < model.variables) return "some variables have no value";
  std::optional<std::string> violation;
  std::size_t number = 0;
  model.clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    ++number;
    if (!violation && std::ranges::none_of(clause, [&](int x) { return values[Lit(x)]; })) {
      violation = "clause " + std::to_string(number) + " is false";
    }
  });
  for (std::size_t index = 0; !violation && index < model.constraints.size(); ++index) {
    if (!holds(model.constraints[index], values)) {
      violation = "cardinality constraint " + std::to_string(index + 1) + " is false";
    }
  }
  for (std::size_t index = 0; !violation && index < model.weighted.size(); ++index) {
    if (!holds(model.weighted[index], values)) {
      violation = "weighted constraint " + std::to_string(index + 1) + " is false";
    }
  }
  return violation;
}

Model copy_of(const Model& model) {
  Model copy = renumbered(model, model.variables, [](int number) { return number; });
  copy.names = model.names;
  return copy;
}

}  // namespace amk
