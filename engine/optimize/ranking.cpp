#include <amk/engine/optimize/ranking.hpp>

namespace amk {

std::vector<Lit> Ranking::other_than(const Assignment& solution) const {
  std::vector<Lit> clause = shown_;
  for (Lit& literal : clause) literal = solution[literal] ? ~literal : literal;
  return clause;
}

Weight Ranking::collect(Search& search, std::span<const WeightedLit> terms,
                        const Assignment& solution, Weight penalty) {
  Bits bits;
  for (const Lit variable : shown_) bits.push_back(solution[variable]);
  // Only the solver sees what is ruled out, so others may come with a known solution.
  const auto [known, is_new] = penalties_.try_emplace(bits, penalty);
  if (!is_new && !is_partial_) return search.upper();
  if (is_new || penalty < known->second) {
    if (penalty < search.lower()) throw WrongAnswer("a solution is better than the proved bound");
    waiting_.erase({std::exchange(known->second, penalty), bits});
    waiting_.emplace(std::pair(penalty, bits), solution);
  }
  std::vector<Lit> clause = other_than(solution);
  // One that shows the same may be cheaper, if it does without a term that this one pays for.
  for (const WeightedLit term : is_partial_ ? terms : terms.first(0)) {
    if (solution[term.literal]) clause.push_back(~term.literal);
  }
  search.added.add(clause);

  if (waiting_.size() > untold_) {
    penalties_.erase(waiting_.rbegin()->first.second);
    waiting_.erase(std::prev(waiting_.end()));
  }
  return !waiting_.empty() && waiting_.size() == untold_ ? waiting_.rbegin()->first.first
                                                         : search.upper();
}

void Ranking::tell_proved(Search& search) {
  while (!waiting_.empty() && waiting_.begin()->first.first <= search.lower()) {
    const Assignment solution = std::move(waiting_.extract(waiting_.begin()).mapped());
    if (is_partial_) search.added.add(other_than(solution));
    --untold_;
    tell_(solution);
  }
}

}  // namespace amk
