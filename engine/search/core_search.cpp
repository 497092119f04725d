#include <amk/engine/search/core_search.hpp>
#include <amk/engine/search/knob.hpp>

#include <algorithm>
#include <utility>

namespace amk {

std::vector<Lit> CoreSearch::assumptions() const {
  std::vector<RewrittenSum::Soft> heavy;
  std::ranges::copy_if(sum_.softs(), std::back_inserter(heavy),
                       [&](const auto& soft) { return soft.weight >= threshold_; });
  // The solver meets a conflict among the first that allow one: heavy ones, and close together.
  std::ranges::stable_sort(heavy, {}, [](const auto& soft) {
    return std::tuple(-soft.weight, KNOB(OLD, 0) ? soft.ladder.has_value() : false,
                      KNOB(PLACE, 1) ? soft.place : 0);
  });
  std::vector<Lit> literals;
  for (const RewrittenSum::Soft& soft : heavy) literals.push_back(~soft.literal);
  return literals;
}

/// False if every soft literal is assumed already.
bool CoreSearch::lower_threshold() {
  Weight heaviest = 0;
  for (const RewrittenSum::Soft& soft : sum_.softs()) {
    if (soft.weight < threshold_) heaviest = std::max(heaviest, soft.weight);
  }
  if (heaviest > 0)
    threshold_ = std::min(
        heaviest, static_cast<Weight>(static_cast<double>(heaviest) * KNOB(STRAT, 0.5)) + 1);
  return heaviest > 0;
}

/// Tries to do without each literal, the lightest first.
std::vector<std::size_t> CoreSearch::shrunk(std::vector<Lit> core, Work until) {
  until = std::min(until, search_.work() + IKNOB(SHR, 20) * patience_);
  std::vector<Lit> needed;
  std::vector<Lit> trial;
  while (!core.empty() && core.size() + needed.size() > 1 && search_.work() < until &&
         !search_.is_over()) {
    const Lit candidate = core.back();
    core.pop_back();
    trial = needed;
    trial.insert(trial.end(), core.begin(), core.end());
    if (search_.solve(trial, std::min(until, search_.work() + patience_)) != Answer::unsat) {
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
  std::vector<std::size_t> softs;
  for (const Lit assumption : core) softs.push_back(sum_.index_of(~assumption));
  return softs;
}

void CoreSearch::relax_pending(Work until) {
  for (const RewrittenSum::Core& core : std::exchange(pending_, {})) {
    for (std::optional<std::size_t> rung = sum_.relax(core); rung && KNOB(EXH, 1);) {
      const std::array alone{~sum_.softs()[*rung].literal};
      const Answer answer = search_.solve(alone, std::min(until, search_.work() + patience_));
      if (answer != Answer::unsat || search_.is_closed()) break;
      const std::size_t next = sum_.softs().size();
      sum_.split_off({*rung});
      rung = next < sum_.softs().size() ? std::optional(next) : std::nullopt;
    }
  }
}

void CoreSearch::run(Work until) {
  search_.follow_best(KNOB(CFB, 0));
  while (!search_.is_over()) {
    sum_.harden();
    const std::vector<Lit> assumed = assumptions();
    if (assumed.empty() && pending_.empty() && lower_threshold()) continue;
    const Answer answer = search_.solve(assumed, until);
    if (answer == Answer::unknown || search_.is_closed()) break;
    if (answer == Answer::unsat) {
      std::vector<std::size_t> core = shrunk(search_.core(), until);
      if (search_.is_closed()) break;
      pending_.push_back(sum_.split_off(std::move(core)));
      TRACE("core %zu w %ld lb %ld ub %ld work %lu\n", pending_.back().softs.size(),
            pending_.back().weight, search_.lower(), search_.upper(), search_.work());
      ++cores_;
      if (!KNOB(WCE, 1)) relax_pending(until);
    } else if (!pending_.empty()) {
      relax_pending(until);
    } else if (!lower_threshold()) {
      throw WrongAnswer("a solution costs more than its soft literals do");
    }
  }
  relax_pending(until);
  sum_.harden();
}

}  // namespace amk
