#include <amk/search/cores/core_search.hpp>

#include <algorithm>
#include <utility>

namespace amk {

CoreSearch::CoreSearch(Search& search, RewrittenSum& sum, Work patience)
    : search_(search),
      sum_(sum),
      patience_(patience),
      window_(search.tuning().cores.first_window),
      polishing_work_(static_cast<std::int64_t>(search.tuning().cores.first_attempts * patience)) {}

/// The solver meets a conflict among the first that allow one: heavy ones, and close together.
std::vector<std::size_t> CoreSearch::heavy_softs() const {
  const std::span softs = sum_.softs();
  std::vector<std::size_t> heavy;
  for (std::size_t index = 0; index < softs.size(); ++index) {
    if (softs[index].weight >= threshold_) heavy.push_back(index);
  }
  std::ranges::stable_sort(heavy, {}, [&](std::size_t index) {
    return std::pair(-softs[index].weight, softs[index].place);
  });
  return heavy;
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
bool CoreSearch::is_refuted(std::span<const Lit> assumptions) {
  if (polishing_work_ <= 0) return false;
  const Work before = search_.work();
  const Answer answer = search_.solve(assumptions, before + patience_);
  polishing_work_ -= static_cast<std::int64_t>(search_.work() - before);
  return answer == Answer::unsat && !search_.is_over();
}

/// Tries to do without each literal, the lightest first.
std::vector<std::size_t> CoreSearch::shrunk(std::vector<Lit> core) {
  std::vector<Lit> needed;
  std::vector<Lit> trial;
  while (!core.empty() && core.size() + needed.size() > 1 && polishing_work_ > 0 &&
         !search_.is_over()) {
    const Lit candidate = core.back();
    core.pop_back();
    trial = needed;
    trial.insert(trial.end(), core.begin(), core.end());
    if (!is_refuted(trial)) {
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
  while (true) {
    assumptions.clear();
    for (const std::size_t index : softs) {
      const RewrittenSum::Soft& soft = sum_.softs()[index];
      if (soft.weight >= threshold_) assumptions.push_back(~soft.literal);
    }
    const Work before = search_.work();
    const Answer answer = search_.solve(assumptions, until);
    // A full window's call is cheap beside one that must assign all of a large formula.
    const Work rate = softs.size() < window_ ? search_.tuning().cores.polishing_per_work : 1;
    polishing_work_ += static_cast<std::int64_t>(rate * (search_.work() - before));
    if (answer != Answer::unsat || search_.is_over())
      return answer == Answer::sat && !search_.is_over();
    pending_.push_back(sum_.split_off(shrunk(search_.core())));
  }
}

void CoreSearch::relax_pending() {
  for (const RewrittenSum::Core& core : std::exchange(pending_, {})) {
    std::optional<std::size_t> rung = sum_.relax(core);
    while (rung && is_refuted(std::array{~sum_.softs()[*rung].literal})) {
      const std::size_t next = sum_.softs().size();
      sum_.split_off({*rung});
      rung = next < sum_.softs().size() ? std::optional(next) : std::nullopt;
    }
  }
}

void CoreSearch::run(Work until) {
  search_.follow_best(false);
  while (true) {
    bool goes_on = true;
    sum_.harden();
    const std::vector<std::size_t> heavy = heavy_softs();
    if (heavy.empty() && lower_threshold()) continue;
    std::span<const std::size_t> rest = heavy;
    do {
      const std::size_t count = std::min(rest.size(), window_);
      goes_on = extract_cores(rest.first(count), until);
      rest = rest.subspan(count);
    } while (goes_on && !rest.empty());

    if (!goes_on) return;
    if (!pending_.empty()) {
      relax_pending();
    } else if (heavy.size() > window_) {
      window_ *= 4;
    } else if (!lower_threshold() && !search_.collects()) {
      throw WrongAnswer("a solution costs more than its soft literals do");
    }
  }
}

void CoreSearch::settle() {
  relax_pending();
  sum_.harden();
}

}  // namespace amk
