#include <amk/search/local/local_search.hpp>

#include <algorithm>
#include <utility>

namespace amk {

LocalSearch::LocalSearch(const Model& model, const Objective& objective, std::uint64_t seed,
                         const Tuning& tuning)
    : objective_(objective), tuning_(tuning), random_(seed), scores_(model, objective) {
  double total = 0;
  for (std::uint32_t row = 0; row < scores_.rows(); ++row) {
    if (scores_.cost_of(row) > 0) soft_rows_.push_back(row);
    total += static_cast<double>(scores_.cost_of(row));
  }
  if (total > 0) mean_cost_ = total / static_cast<double>(soft_rows_.size());
}

void LocalSearch::restart(const std::optional<Assignment>& values) {
  is_focused_ = !is_focused_;
  scores_.clear_urgencies();
  if (values) {
    Assignment wanted = *values;
    for (const Var helper : objective_.relaxations) wanted.make_true(helper);
    for (int number = 1; number <= scores_.values().variables(); ++number) {
      if (wanted[Var(number)] != scores_.values()[Var(number)]) scores_.flip(Var(number));
    }
  }
  for (std::uint32_t row = 0; row < scores_.rows(); ++row)
    scores_.add_urgency(row, scores_.cost_of(row) == 0 ? 1 : share_of(row) / (is_focused_ ? 1 : 2));
}

/// Of equals, the one that has rested longer. Variable 0 is none.
bool LocalSearch::is_better(std::size_t variable, std::size_t best) const {
  constexpr double tie = 1e-9;
  const double lead = scores_.gain_of(variable) - scores_.gain_of(best);
  return best == 0 || lead > tie ||
         (lead > -tie && scores_.age_of(variable) < scores_.age_of(best));
}

/// All soft rows become more urgent together, which keeps the objective's shape. Without hard rows
/// that would change nothing, so there the broken ones do.
void LocalSearch::raise_urgencies(Weight upper) {
  for (const std::uint32_t row : scores_.broken_hard().members()) scores_.add_urgency(row, 1);
  if (scores_.penalty() < upper) return;
  const bool raises_all = soft_rows_.size() < scores_.rows();
  if (!raises_all) {
    for (const std::uint32_t row : scores_.broken_soft().members())
      scores_.add_urgency(row, share_of(row));
  }
  ++raises_due_;
  const Tuning::LocalSearch& tuning = tuning_.local_search;
  if (!raises_all && raises_due_ < tuning.raises_between_fades) return;
  if (scores_.visits - raised_at_ < tuning.visits_per_soft_row * soft_rows_.size()) return;
  for (const std::uint32_t row : soft_rows_) {
    const double excess = scores_.urgency_of(row) - share_of(row);
    scores_.add_urgency(row, raises_all ? raises_due_ * share_of(row) : -excess * tuning.fade);
  }
  raises_due_ = 0;
  raised_at_ = scores_.visits;
}

void LocalSearch::mend(std::uint32_t row) {
  const bool is_random = random_.below(tuning_.local_search.steps_per_random) == 0;
  std::size_t best = 0;
  std::size_t seen = 0;
  for (const Lit literal : scores_.literals_of(row)) {
    if (scores_.is_true(literal)) continue;
    if (is_random ? random_.below(++seen) == 0 : is_better(slot_of(literal), best))
      best = slot_of(literal);
  }
  scores_.visits += 10 + scores_.literals_of(row).size();
  if (best != 0) scores_.flip(Var(static_cast<int>(best)));
}

void LocalSearch::descend() {
  const std::span gaining = scores_.gaining().members();
  const std::size_t sampled = std::min(gaining.size(), tuning_.local_search.gaining_sampled);
  std::size_t best = 0;
  for (std::size_t count = 0; count < sampled; ++count) {
    const std::size_t next = sampled == gaining.size() ? gaining[count] : any_of(scores_.gaining());
    if (is_better(next, best)) best = next;
  }
  scores_.visits += 10 + 2 * sampled;
  scores_.flip(Var(static_cast<int>(best)));
}

/// Flips the best of the variables that would mend some broken rows, hard ones while there are any,
/// but none that was just flipped. If none gains, those rows become more urgent.
void LocalSearch::take_focused_step() {
  const Tuning::LocalSearch& tuning = tuning_.local_search;
  const bool is_solution = scores_.broken_hard().empty();
  const IndexSet& broken = is_solution ? scores_.broken_soft() : scores_.broken_hard();
  const std::span all = broken.members();
  const std::size_t count =
      std::min(all.size(), is_solution ? tuning.soft_rows_sampled : tuning.hard_rows_sampled);
  const std::uint64_t resting = 1 + random_.below(tuning.longest_rest);
  std::size_t best = 0;
  sampled_.clear();
  for (std::size_t place = 0; place < count; ++place) {
    const std::span literals = scores_.literals_of(
        sampled_.emplace_back(count == all.size() ? all[place] : any_of(broken)));
    for (const Lit literal : literals) {
      const std::uint64_t age = scores_.age_of(slot_of(literal));
      const bool rests = age > 0 && age + resting > scores_.flips();
      if (!scores_.is_true(literal) && !rests && is_better(slot_of(literal), best))
        best = slot_of(literal);
    }
    scores_.visits += 4 + literals.size();
  }
  const bool gains = best != 0 && scores_.gain_of(best) > 0;
  best != 0 ? scores_.flip(Var(static_cast<int>(best))) : mend(sampled_.front());
  if (gains) return;
  for (const std::uint32_t row : sampled_) {
    if (!is_solution || scores_.urgency_of(row) < tuning.most_soft_raises * share_of(row))
      scores_.add_urgency(row, is_solution ? share_of(row) : 1);
  }
}

std::optional<Assignment> LocalSearch::run(Work work, Weight lower, Weight upper,
                                           const std::optional<Assignment>& best) {
  std::optional<Assignment> found;
  if (!scores_.has_all_rows() || work == 0) return found;
  if (!has_gained_) restart(best);
  for (const std::uint64_t until = scores_.visits + work * tuning_.per_conflict.visits;
       scores_.visits < until && lower < upper;) {
    const bool is_solution = scores_.broken_hard().empty();
    if (is_solution && scores_.penalty() < upper) {
      upper = static_cast<Weight>(scores_.penalty());
      found = scores_.values();
      scores_.visits += static_cast<std::uint64_t>(scores_.values().variables()) / 256;
    } else if (is_focused_) {
      take_focused_step();
    } else if (!scores_.gaining().empty()) {
      descend();
    } else {
      raise_urgencies(upper);
      mend(any_of(is_solution ? scores_.broken_soft() : scores_.broken_hard()));
    }
  }
  has_gained_ = found.has_value();
  return found;
}

}  // namespace amk
