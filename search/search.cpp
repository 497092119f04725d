#include <amk/search/search.hpp>

#include <algorithm>
#include <utility>

namespace amk {
namespace {

// Satisfying this much of a formula, or assigning this many values, takes as long as a conflict.
constexpr std::uint64_t literals_per_conflict = 2000;
constexpr std::uint64_t values_per_conflict = 250;
/// Each so many literals of the formula make a conflict take as long again.
constexpr std::uint64_t literals_per_slowdown = 20'000;

}  // namespace

Search::Search(ObservedSolver& session, std::span<const WeightedLit> terms, Weight upper,
               Hooks hooks)
    : pool(session.variables()), session_(session), hooks_(std::move(hooks)), upper_(upper) {
  for (const WeightedLit& term : terms) wishes_.push_back(~term.literal);
  kept_ = wishes_;
}

void Search::raise_lower(Weight bound) {
  if (std::min(bound, upper_) <= lower_) return;
  lower_ = std::min(bound, upper_);
  if (hooks_.progress) hooks_.progress(*this, nullptr);
}

void Search::follow_best(bool on) { phases_are_stale_ |= std::exchange(follows_best_, on) != on; }

void Search::flush() {
  if (added.clauses() > 0 || pool.used() > session_.variables()) {
    if (hooks_.transcript) hooks_.transcript->add_clauses(added.words());
    session_.load(added, pool.used());
    added.clear();
  }
  session_.solver().keep(std::exchange(kept_, {}));
  if (!std::exchange(phases_are_stale_, false)) return;
  std::vector<Lit> phases;
  for (int number = 1; follows_best_ && best_ && number <= session_.inputs(); ++number) {
    phases.emplace_back((*best_)[Var(number)] ? number : -number);
  }
  if (follows_wishes_ && phases.empty()) phases = wishes_;
  session_.solver().prefer(phases);
}

Answer Search::solve(std::span<const Lit> assumptions, Work until) {
  if (is_over() || work() >= until) return Answer::unknown;
  flush();
  const std::uint64_t literals = session_.loaded().literals;
  const Work per_conflict = 1 + literals / literals_per_slowdown;
  const Work affordable = 1 + (until - work_) / per_conflict;
  std::optional<int> conflicts;
  if (affordable < std::numeric_limits<int>::max()) conflicts = static_cast<int>(affordable);
  const std::uint64_t before = session_.conflicts();
  const Answer answer = session_.solve(conflicts, assumptions);
  work_ +=
      1 + per_conflict * (session_.conflicts() - before) +
      (answer == Answer::sat ? literals / literals_per_conflict +
                                   static_cast<Work>(session_.variables()) / values_per_conflict
                             : assumptions.size() / values_per_conflict);
  // Forced values keep the solver from its own heuristics, so wishes get one chance.
  if (answer != Answer::unsat) phases_are_stale_ |= std::exchange(follows_wishes_, false);
  if (answer == Answer::unknown) {
    is_stopped_ = session_.out_of_time();
    work_ = std::max(work_, until);
  } else if (answer == Answer::unsat) {
    core_ = assumptions.empty() ? std::vector<Lit>() : session_.solver().core();
    if (core_.empty()) raise_lower(upper_);
  } else {
    offer(model_ = session_.model());
  }
  return answer;
}

void Search::offer(const Assignment& solution) {
  const Weight penalty = hooks_.penalty(solution);
  if (penalty >= upper_) return;
  if (penalty < lower_) throw WrongAnswer("a solution is better than the proved bound");
  upper_ = penalty;
  best_ = solution;
  phases_are_stale_ = true;
  if (hooks_.progress) hooks_.progress(*this, &*best_);
}

}  // namespace amk
