#include <amk/problems/model.hpp>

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

RowCounts Model::row_counts() const {
  return {clauses.clauses(), constraints.size(), weighted.size(), soft.weights.size(),
          general.size()};
}

Model with_bound(Model model, std::optional<Weight> bound) {
  if (bound && !model.objective)
    throw InputError("a bound needs an objective, and the model has none");
  model.bound = bound;
  model.is_decision = true;
  return model;
}

}  // namespace amk
