#include <amk/encoders/cardinality/propagator.hpp>

#include <algorithm>
#include <set>

namespace amk {

Propagator::Propagator(const ClauseStore& clauses, int variables)
    : occurrences_(slot(-variables) + 1),
      values_(occurrences_.size()),
      reasons_(occurrences_.size()) {
  std::vector<std::size_t> starts;
  clauses.for_each_clause([&](std::span<const std::int32_t> clause) {
    const std::size_t start = starts.emplace_back(words_.size());
    for (const int lit : clause) {
      std::vector<std::size_t>& holders = occurrences_.at(slot(lit));
      if (!holders.empty() && holders.back() == start) continue;
      holders.push_back(start);
      words_.push_back(lit);
    }
    words_.push_back(0);
  });
  for (const std::size_t start : starts) inspect(start);
  propagate(0);
}

void Propagator::assume(Lit lit) {
  levels_.push_back({trail_.size(), conflict_});
  if (is_true(~lit)) conflict_ = true;
  if (conflict_ || is_true(lit)) return;
  make_true(lit.dimacs());
  propagate(trail_.size() - 1);
}

void Propagator::retract() {
  for (; trail_.size() > levels_.back().trail_size; trail_.pop_back()) {
    values_[slot(trail_.back())] = 0;
  }
  conflict_ = levels_.back().conflict;
  levels_.pop_back();
}

// Without learning, the search would try every way in which a circuit can overstate a sum.
bool Propagator::satisfiable() {
  if (conflict_) return false;
  const std::size_t own_words = words_.size();
  levels_.push_back({trail_.size(), false});
  const std::size_t first_level = levels_.size();
  while (!conflict_ || levels_.size() > first_level) {
    if (conflict_) {
      learn();
    } else if (const int choice = find_choice(); choice != 0) {
      assume(Lit(choice));
    } else {
      break;
    }
  }
  const bool found = !conflict_;
  while (levels_.size() >= first_level) retract();
  // What was learned would make later propagation look stronger than it is.
  for (; words_.size() > own_words; words_.pop_back()) {
    if (words_.back() != 0) occurrences_[slot(words_.back())].pop_back();
  }
  return found;
}

void Propagator::learn() {
  const auto level = std::span(trail_).subspan(levels_.back().trail_size);
  std::set<int> clause;
  const auto resolve_with = [&](std::size_t other, int pivot) {
    for (const int* lit = &words_[other]; *lit != 0; ++lit) clause.insert(*lit);
    clause.erase(pivot);
    clause.erase(-pivot);
  };
  resolve_with(falsified_, 0);
  for (std::size_t index = level.size() - 1; index > 0; --index) {
    const int lit = level[index];
    if (!clause.contains(-lit)) continue;
    const auto is_blamed = [&](int earlier) { return clause.contains(-earlier); };
    if (std::ranges::none_of(level.first(index), is_blamed)) break;
    resolve_with(reasons_[slot(lit)], lit);
  }
  retract();

  const std::size_t start = words_.size();
  for (const int lit : clause) {
    occurrences_[slot(lit)].push_back(start);
    words_.push_back(lit);
  }
  words_.push_back(0);
  const std::size_t known = trail_.size();
  inspect(start);
  propagate(known);
}

void Propagator::make_true(int lit) {
  values_[slot(lit)] = 1;
  trail_.push_back(lit);
}

void Propagator::inspect(std::size_t clause) {
  int open = 0;
  for (const int* lit = &words_[clause]; *lit != 0; ++lit) {
    if (values_[slot(-*lit)] != 0) continue;
    if (values_[slot(*lit)] != 0 || open != 0) return;
    open = *lit;
  }
  if (open == 0) {
    conflict_ = true;
    falsified_ = clause;
  } else {
    make_true(open);
    reasons_[slot(open)] = clause;
  }
}

void Propagator::propagate(std::size_t from) {
  for (; from < trail_.size() && !conflict_; ++from) {
    for (const std::size_t clause : occurrences_[slot(-trail_[from])]) inspect(clause);
  }
}

int Propagator::find_choice() const {
  int choice = 0;
  bool met = false;
  for (const int lit : words_) {
    if (lit == 0) {
      if (!met) return choice;
      met = false;
    } else if (values_[slot(-lit)] == 0) {
      met = met || lit < 0 || values_[slot(lit)] != 0;
      choice = lit;
    }
  }
  return 0;
}

}  // namespace amk
