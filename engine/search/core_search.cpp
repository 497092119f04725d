#include <amk/engine/search/core_search.hpp>
#include <amk/engine/search/knob.hpp>

#include <algorithm>
#include <utility>

namespace amk {

CoreSearch::CoreSearch(Search& search, RewrittenSum& sum)
    : search_(search),
      sum_(sum),
      patience_(IKNOB(STUCK, 1000)),
      window_(IKNOB(WIN, 1000)),
      polishing_work_(static_cast<std::int64_t>(KNOB(POL0, 1000))) {}

/// The solver meets a conflict among the first that allow one: heavy ones, and close together.
std::vector<std::size_t> CoreSearch::heavy_softs() const {
  const std::span softs = sum_.softs();
  std::vector<std::size_t> heavy;
  for (std::size_t index = 0; index < softs.size(); ++index) {
    if (softs[index].weight >= threshold_) heavy.push_back(index);
  }
  std::ranges::stable_sort(heavy, {}, [&](std::size_t index) {
    return std::pair(-softs[index].weight, KNOB(PLACE, 1) != 0 ? softs[index].place : 0);
  });
  return heavy;
}

bool CoreSearch::has_lighter_softs() const {
  return std::ranges::any_of(
      sum_.softs(), [&](const auto& soft) { return 0 < soft.weight && soft.weight < threshold_; });
}

/// False if every soft literal is assumed already.
bool CoreSearch::lower_threshold() {
  Weight heaviest = 0;
  for (const RewrittenSum::Soft& soft : sum_.softs()) {
    if (soft.weight < threshold_) heaviest = std::max(heaviest, soft.weight);
  }
  if (heaviest > 0) threshold_ = heaviest / 2 + 1;
  return heaviest > 0;
}

/// A brief attempt, paid for from what polishing may take.
bool CoreSearch::is_refuted(std::span<const Lit> assumptions, Work until) {
  if (polishing_work_ <= 0) return false;
  const Work before = search_.work();
  const Answer answer = search_.solve(assumptions, std::min(until, before + IKNOB(PAT, 100)));
  polishing_work_ -= static_cast<std::int64_t>(search_.work() - before);
  return answer == Answer::unsat && !search_.is_over();
}

/// Tries to do without each literal, the lightest first.
std::vector<std::size_t> CoreSearch::shrunk(std::vector<Lit> core, Work until) {
  std::vector<Lit> needed;
  std::vector<Lit> trial;
  while (!core.empty() && core.size() + needed.size() > IKNOB(MINC, 1) && polishing_work_ > 0 &&
         search_.work() < until) {
    const Lit candidate = core.back();
    core.pop_back();
    trial = needed;
    trial.insert(trial.end(), core.begin(), core.end());
    if (!is_refuted(trial, until)) {
      needed.push_back(candidate);
      continue;
    }
    std::vector<Lit> smaller = search_.core();
    std::ranges::sort(smaller);
    const auto is_spare = [&](Lit literal) {
      return !std::ranges::binary_search(smaller, literal);
    };
    std::erase_if(core, is_spare);
    std::erase_if(needed, is_spare);
  }
  core.insert(core.end(), needed.begin(), needed.end());
  std::vector<std::size_t> softs(core.size());
  std::ranges::transform(core, softs.begin(), [&](Lit assumed) { return sum_.index_of(~assumed); });
  return softs;
}

/// Until what is left of these can all be false. Returns false if the search must stop first.
bool CoreSearch::extract_cores(std::span<const std::size_t> softs, Work until) {
  std::vector<Lit> assumptions;
  const bool can_assume_more = has_lighter_softs();
  while (true) {
    assumptions.clear();
    for (const std::size_t index : softs) {
      const RewrittenSum::Soft& soft = sum_.softs()[index];
      if (soft.weight >= threshold_) assumptions.push_back(~soft.literal);
    }
    const Work before = search_.work();
    const Work stuck_at = can_assume_more ? before + patience_ : until;
    const Answer answer = search_.solve(assumptions, std::min(until, stuck_at));
    if (answer == Answer::unknown && stuck_at < until && !search_.is_over()) {
      patience_ += static_cast<Work>(static_cast<double>(patience_) * KNOB(STG, 0.25));
      is_stuck_ = true;
      return true;
    }
    polishing_work_ += static_cast<std::int64_t>(IKNOB(POL, 4) * (search_.work() - before));
    if (answer != Answer::unsat || search_.is_over())
      return answer == Answer::sat && !search_.is_over();
    pending_.push_back(sum_.split_off(shrunk(search_.core(), until)));
    TRACE("core %zu w %ld lb %ld ub %ld work %lu\n", pending_.back().softs.size(),
          pending_.back().weight, search_.lower(), search_.upper(), search_.work());
    ++cores_;
  }
}

void CoreSearch::relax_pending(Work until) {
  for (const RewrittenSum::Core& core : std::exchange(pending_, {})) {
    std::optional<std::size_t> rung = sum_.relax(core);
    while (rung && KNOB(EXH, 1) != 0 &&
           is_refuted(std::array{~sum_.softs()[*rung].literal}, until)) {
      const std::size_t next = sum_.softs().size();
      sum_.split_off({*rung});
      rung = next < sum_.softs().size() ? std::optional(next) : std::nullopt;
    }
  }
}

void CoreSearch::run(Work until) {
  search_.follow_best(KNOB(CFB, 0) != 0);
  for (bool goes_on = true; goes_on;) {
    sum_.harden();
    const std::vector<std::size_t> heavy = heavy_softs();
    if (heavy.empty() && lower_threshold()) continue;
    std::span<const std::size_t> rest = heavy;
    do {
      const std::size_t count = std::min(rest.size(), window_);
      goes_on = extract_cores(rest.first(count), until);
      rest = rest.subspan(count);
    } while (goes_on && !is_stuck_ && !rest.empty());

    if (std::exchange(is_stuck_, false)) {
      lower_threshold();
    } else if (!pending_.empty()) {
      relax_pending(until);
    } else if (goes_on && heavy.size() > window_) {
      window_ *= 4;
    } else if (goes_on && !lower_threshold()) {
      throw WrongAnswer("a solution costs more than its soft literals do");
    }
  }
  relax_pending(until);
  sum_.harden();
}

}  // namespace amk
