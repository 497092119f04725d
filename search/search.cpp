#include <amk/search/search.hpp>

#include <algorithm>
#include <utility>

namespace amk {

namespace {

ClauseStore only_if(Lit condition, const ClauseStore& clauses) {
  ClauseStore guarded;
  clauses.for_each_clause([&](auto clause) {
    std::int32_t* const out = guarded.append(clause.size() + 2, 1);
    out[0] = (~condition).dimacs();
    *std::ranges::copy(clause, out + 1).out = 0;
  });
  return guarded;
}

}  // namespace

Search::Search(ObservedSolver& solver, std::span<const WeightedLit> terms, Weight upper,
               Hooks hooks)
    : pool(solver.variables()), solver_(solver), hooks_(std::move(hooks)), upper_(upper) {
  for (const WeightedLit& term : terms) wishes_.push_back(~term.literal);
  kept_ = wishes_;
  added.certify_in(proof());
}

Proof::Id Search::add(std::span<const Lit> clause, std::span<const Proof::Id> hints) {
  added.add(clause);
  return proof() != nullptr ? proof()->propagated(clause, hints) : 0;
}

void Search::confine(std::span<const Lit> assumptions) {
  conditions_.assign(assumptions.begin(), assumptions.end());
  keep(conditions_.emplace_back(pool.fresh()));
}

void Search::release() {
  added.clear();
  added.add(~conditions_.back());
  solver_.load(added, pool.used());
  solver_.solver().prefer({});
}

void Search::raise_lower(Weight bound, Reason reason) {
  if (std::min(bound, upper_) <= lower_) return;
  lower_ = std::min(bound, upper_);
  reason_ = std::move(reason);
  if (proof() != nullptr) return certify_lower_if_due();
  if (hooks_.progress) hooks_.progress(*this, nullptr);
}

void Search::certify_lower_if_due() {
  const Proof::Id pause = (certified_id_ + std::ssize(wishes_)) / tuning().proofs.pause_share;
  if (is_closed() || proof()->latest() - certified_id_ > pause) certify_lower();
}

void Search::certify_lower() {
  if (proof() == nullptr || certified_ == lower_) return;
  Proof::Id bound = reason_ ? reason_() : proof()->propagated(std::span<const Lit>());
  if (is_closed() && !best_) bound = proof()->derive(Proof::Sum(bound).add(below_upper()));
  certified_ = lower_;
  if (hooks_.progress) hooks_.progress(*this, nullptr);
  proof()->erase(std::exchange(certified_id_, bound));
}

void Search::follow_best(bool on) { phases_are_stale_ |= std::exchange(follows_best_, on) != on; }

void Search::flush() {
  if (added.clauses() > 0 || pool.used() > solver_.variables()) {
    if (hooks_.transcript) hooks_.transcript->add_clauses(added.words());
    if (!conditions_.empty()) added = only_if(conditions_.back(), added);
    solver_.load(added, pool.used());
    added.clear();
  }
  solver_.solver().keep(std::exchange(kept_, {}));
  if (!std::exchange(phases_are_stale_, false)) return;
  std::vector<Lit> preferred;
  for (int number = 1; follows_best_ && best_ && number <= solver_.inputs(); ++number) {
    preferred.emplace_back((*best_)[Var(number)] ? number : -number);
  }
  if (follows_wishes_ && preferred.empty()) preferred = wishes_;
  solver_.solver().prefer(preferred);
}

Answer Search::solve_alone(std::span<const Lit> assumptions, Work until) {
  if (is_over() || work() >= until) return Answer::unknown;
  if (proof() != nullptr) certify_lower_if_due();
  flush();
  const std::uint64_t literals = solver_.loaded().literals;
  const Tuning::PerConflict& rate = tuning().per_conflict;
  const Work per_conflict = 1 + literals / rate.literals_per_slowdown;
  const Work affordable = 1 + (until - work_) / per_conflict;
  std::optional<int> conflicts;
  if (affordable < std::numeric_limits<int>::max()) conflicts = static_cast<int>(affordable);
  const std::uint64_t before = solver_.conflicts();
  std::vector<Lit> assumed = conditions_;
  assumed.insert(assumed.end(), assumptions.begin(), assumptions.end());
  const Answer answer = solver_.solve(conflicts, assumed);
  work_ +=
      1 + per_conflict * (solver_.conflicts() - before) +
      (answer == Answer::sat ? literals / rate.literals +
                                   static_cast<Work>(solver_.variables()) / rate.assigned_values
                             : assumptions.size() / rate.assigned_values);
  // Forced values keep the solver from its own heuristics, so wishes get one chance.
  if (answer != Answer::unsat) phases_are_stale_ |= std::exchange(follows_wishes_, false);
  if (answer == Answer::unknown) {
    is_stopped_ = context().out_of_time();
    work_ = std::max(work_, until);
  } else if (answer == Answer::unsat) {
    core_ = assumptions.empty() ? std::vector<Lit>() : solver_.solver().core(assumed);
    std::erase_if(core_, [&](Lit literal) { return std::ranges::count(conditions_, literal) > 0; });
    if (core_.empty()) raise_lower(upper_);
    if (proof() != nullptr) certify_core();
  } else {
    offer(model_ = solver_.model());
  }
  return answer;
}

/// A later call may make the solver forget why the core holds.
void Search::certify_core() {
  std::vector<Lit> clause(core_);
  for (Lit& literal : clause) literal = ~literal;
  const Proof::Id id = proof()->propagated(clause);
  if (clause.size() > 1) proof()->erase(std::exchange(core_id_, id));
}

void Search::offer(const Assignment& solution) {
  const Weight penalty = hooks_.penalty(solution);
  if (penalty >= upper_) return;
  if (penalty < lower_ && !collects())
    throw WrongAnswer("a solution is better than the proved bound");
  upper_ = collects() ? hooks_.collect(*this, solution, penalty) : penalty;
  if (!collects() || !best_ || penalty < hooks_.penalty(*best_)) best_ = solution;
  phases_are_stale_ = true;
  if (hooks_.progress) hooks_.progress(*this, &solution);
  if (is_closed()) certify_lower();
}

}  // namespace amk
