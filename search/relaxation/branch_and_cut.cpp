#include <amk/search/relaxation/branch_and_cut.hpp>
#include <amk/search/relaxation/cuts.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace amk {

BranchAndCut::BranchAndCut(const NormalRows& rows, int variables,
                           std::span<const WeightedLit> objective, const Context& context)
    : tuning_(context.tuning.branching),
      objective_(objective),
      proof_(context.proof),
      values_(rows, variables),
      pseudocosts_(2 * (static_cast<std::size_t>(variables) + 1)) {
  for (const WeightedLit& term : objective) common_factor_ = std::gcd(common_factor_, term.weight);
  common_factor_ = std::max<Weight>(common_factor_, 1);
  is_done_ = values_.is_refuted();
  if (!is_done_) restart(rows);
}

/// The highest penalty that is of interest and can be.
Weight BranchAndCut::cutoff() const {
  const Weight below = search_->upper() - 1;
  return below < 0 ? below : below - below % common_factor_;
}

std::uint64_t BranchAndCut::spent() {
  return effort_ += values_.take_effort() + (relaxation_ ? relaxation_->take_effort() : 0);
}

Weight BranchAndCut::least_open() const {
  Weight least = search_->upper();
  if (is_done_) return least;
  if (is_in_node_) least = std::min(least, nodes_[path_.back().node].lower);
  if (!open_.empty()) least = std::min(least, open_.top().lower);
  for (const std::size_t index : plunge_) least = std::min(least, nodes_[index].lower);
  return std::max(least, lower_);
}

std::vector<Lit> BranchAndCut::take_fixed() {
  const std::size_t fixed = path_.size() > 1 ? path_[1].trail_before : values_.trail().size();
  const std::span all = values_.trail().first(fixed);
  const std::span fresh = all.subspan(std::exchange(fixed_taken_, fixed));
  return {fresh.begin(), fresh.end()};
}

Work BranchAndCut::run(Search& search, Work work, Goal goal) {
  search_ = &search;
  goal_ = goal;
  const std::uint64_t rate = search_->tuning().per_conflict.entries;
  const std::uint64_t start = effort_;
  for (const std::uint64_t until = start + work * rate; spent() < until;) {
    if (is_done_ || has_reached_goal() || search.is_over() || search.context().out_of_time()) break;
    is_in_node_ ? visit(std::min(until - effort_, tuning_.effort_between_clocks)) : choose_node();
  }
  lower_ = least_open();
  if (proof_ == nullptr || is_done_) search.raise_lower(lower_);
  return (spent() - start) / rate;
}

// The tree

/// Starts a new tree on what the root's values leave of the rows.
void BranchAndCut::restart(const NormalRows& rows) {
  NormalRows reduced = reduced_rows(rows, values_, proof_);
  spent();
  relaxation_.emplace(std::move(reduced), objective_, values_, tuning_);
  fixed_at_restart_ = values_.trail().size();
  root_bound_.reset();
  rounds_.clear();
  nodes_.assign(1, {.lower = lower_});
  unused_.clear();
  open_ = {};
  plunge_.clear();
  path_.assign(1, {0, 0});
  is_in_node_ = true;
  progress_ = 0;
}

/// A better solution lets the root's bound fix more. Returns true if that ends this tree.
bool BranchAndCut::revisit_root() {
  leave_to(0);
  relaxation_->renew(*root_bound_);
  root_cutoff_ = cutoff();
  if (!apply(*root_bound_)) return true;
  const auto fixed = static_cast<double>(values_.trail().size() - fixed_at_restart_);
  const auto columns = static_cast<double>(relaxation_->variables().size());
  if (fixed * (1 - progress_) <= tuning_.restart_share * columns) return false;
  lower_ = least_open();
  restart(relaxation_->rows());
  return true;
}

/// Stays near the last node, where the relaxation is quickly solved, unless its bound is much worse
/// than the best.
void BranchAndCut::choose_node() {
  if (root_bound_ && root_cutoff_ != cutoff() && revisit_root()) return;
  const Weight least = least_open();
  const double tolerated =
      search_->best() ? tuning_.plunge_share * static_cast<double>(cutoff() - least) : INFINITY;
  const bool is_poor =
      !plunge_.empty() && static_cast<double>(nodes_[plunge_.back()].lower - least) > tolerated;
  if ((is_poor || plunge_.size() > 1) && open_.size() < tuning_.most_open_nodes) {
    const std::size_t kept = is_poor ? 0 : 1;
    for (const std::size_t index : std::span(plunge_).first(plunge_.size() - kept))
      open_.push({nodes_[index].lower, nodes_[index].penalty_before, index});
    plunge_.erase(plunge_.begin(), plunge_.end() - static_cast<std::ptrdiff_t>(kept));
  }
  const std::size_t next = plunge_.empty() ? open_.top().node : plunge_.back();
  plunge_.empty() ? open_.pop() : plunge_.pop_back();
  enter(next);
}

void BranchAndCut::leave_to(std::size_t depth) {
  if (path_.size() <= depth + 1) return;
  values_.undo_to(path_[depth + 1].trail_before);
  path_.resize(depth + 1);
}

void BranchAndCut::enter(std::size_t index) {
  std::vector<std::size_t> descent;
  for (; nodes_[index].depth >= path_.size() || path_[nodes_[index].depth].node != index;
       index = nodes_[index].parent)
    descent.push_back(index);
  leave_to(nodes_[index].depth);
  // The proof has no step yet for a bound that has come to be too high.
  bool holds = proof_ != nullptr || nodes_[descent.front()].lower <= cutoff();
  std::size_t assigned_depth = path_.size() - 1;
  for (; !descent.empty(); descent.pop_back()) {
    path_.push_back({descent.back(), values_.trail().size()});
    for (const Lit literal : node().literals) holds = holds && values_.assign(literal);
    assigned_depth += holds ? 1 : 0;
  }
  effort_ += 10 * path_.size();
  is_in_node_ = true;
  if (holds) return;
  close();
  leave_to(assigned_depth);
}

/// The node has no better solution, and so neither has a parent whose last child it is.
void BranchAndCut::close() {
  is_in_node_ = false;
  progress_ += std::ldexp(1, -static_cast<int>(node().depth));
  while (path_.size() > 1) {
    Node& parent = nodes_[node().parent];
    if (proof_ != nullptr) {
      parent.steps.push_back(prove_refuted(std::nullopt));
      proof_->erase(node().steps);
    }
    unused_.push_back(path_.back().node);
    leave_to(path_.size() - 2);
    if (--parent.open_children > 0) return;
  }
  is_done_ = true;
}

void BranchAndCut::branch(Lit first, double penalty) {
  node().open_children = 2;
  is_in_node_ = false;
  for (const Lit decision : {~first, first}) {
    Node child{path_.back().node,
               path_.size(),
               {decision},
               node().lower,
               0,
               penalty,
               1 - relaxation_->value(decision)};
    if (unused_.empty()) {
      unused_.push_back(nodes_.size());
      nodes_.emplace_back();
    }
    nodes_[unused_.back()] = std::move(child);
    plunge_.push_back(unused_.back());
    unused_.pop_back();
  }
}

// One node

void BranchAndCut::visit(std::uint64_t effort) {
  if (relaxation_->variables().empty()) return branch_on_any();
  const Status status = relaxation_->solve(effort);
  // The dual simplex method has a bound at every step.
  if (status == Status::unfinished) return void(apply(relaxation_->bound(status)));
  const double distance = std::exchange(node().distance, 0);
  if (status == Status::optimal && distance > 0)
    learn(node().literals.front(), distance, relaxation_->penalty() - node().penalty_before);
  const std::size_t assigned = values_.trail().size();
  DualBound bound = relaxation_->bound(status);
  if (!apply(bound)) return;
  if (status != Status::optimal) return branch_on_any();
  const bool is_stale = std::ranges::any_of(values_.trail().subspan(assigned), [&](Lit literal) {
    return relaxation_->value(literal) < 1 - 1e-6;
  });

  std::vector<Var> fractional;
  for (const Var variable : relaxation_->variables()) {
    if (values_.is_free(variable) && fraction_of(relaxation_->value(variable)) > 0)
      fractional.push_back(variable);
  }
  const Weight before = search_->upper();
  if (fractional.empty() || rounding_effort_ <= spent() / tuning_.rounding_part) round_solution();
  if (path_.size() == 1) {
    root_values_.resize(static_cast<std::size_t>(values_.variables()) + 1);
    for (const Lit literal : values_.trail()) root_values_[slot_of(literal)] = !literal.negative();
    for (const Var variable : relaxation_->variables())
      root_values_[slot_of(variable)] = relaxation_->value(variable);
    root_bound_ = std::move(bound);
    if (revisit_root() || has_reached_goal()) return;
  }
  if (is_stale || search_->upper() < before) return;
  if (fractional.empty()) return branch_on_any();
  if (path_.size() == 1 && add_cuts()) return;
  relaxation_->drop_loose_rows();
  branch_on_fraction(fractional);
}

/// Raises the node's bound, and makes false each literal that costs more than there is room for.
/// Returns false if that closes the node.
bool BranchAndCut::apply(const DualBound& bound) {
  const Wide room = bound.room_under(cutoff());
  const auto is_too_costly = [&](const Inequality::Term& cost) { return cost.weight > room; };
  if (proof_ != nullptr && (room < 0 || std::ranges::any_of(bound.costs, is_too_costly)))
    prove(bound);
  if (room < 0) return close(), false;
  if (bound.scale > 0 && bound.floor > 0) {
    const Wide step = bound.scale * common_factor_;
    const auto proved = static_cast<Weight>((bound.floor + step - 1) / step * common_factor_);
    node().lower = std::max(node().lower, proved);
  }
  return std::ranges::all_of(bound.costs, [&](const Inequality::Term& cost) {
    return !is_too_costly(cost) || imply(~cost.literal);
  });
}

/// Returns false if that closes the node.
bool BranchAndCut::imply(Lit literal) {
  if (values_.is_true(literal)) return true;
  if (!values_.assign(literal)) return close(), false;
  node().literals.push_back(literal);
  return true;
}

/// In rounds, until they stop raising the bound.
bool BranchAndCut::add_cuts() {
  const double penalty = relaxation_->penalty();
  rounds_.push_back(penalty);
  if (rounds_.size() > tuning_.most_rounds) return false;
  if (rounds_.size() > tuning_.idle_rounds) {
    const double gained =
        penalty - rounds_.rbegin()[static_cast<std::ptrdiff_t>(tuning_.idle_rounds)];
    const double gap = std::min(static_cast<double>(search_->upper()) - rounds_.front(),
                                10 * (penalty - rounds_.front()));
    if (gained <= tuning_.least_gain_by_cuts * gap + 1e-6) {
      rounds_.resize(tuning_.most_rounds);
      return false;
    }
  }
  NormalRows cuts = find_cuts(*relaxation_, values_, tuning_, proof_, effort_);
  if (cuts.empty()) return false;
  relaxation_->drop_loose_rows();
  relaxation_->add_cuts(std::move(cuts));
  return true;
}

/// Gives each variable the value nearer to the relaxation's, the surest first, or else the other.
void BranchAndCut::round_solution() {
  const std::uint64_t start = spent();
  std::vector<Lit> nearest;
  for (const Lit variable : relaxation_->variables()) {
    if (values_.is_free(variable))
      nearest.push_back(relaxation_->value(variable) > 0.5 ? variable : ~variable);
  }
  std::ranges::stable_sort(nearest, std::greater(), [&](Lit x) { return relaxation_->value(x); });
  const std::size_t assigned = values_.trail().size();
  if (std::ranges::all_of(nearest, [&](Lit x) { return values_.assign(x) || values_.assign(~x); }))
    offer();
  values_.undo_to(assigned);
  effort_ += 40 * nearest.size() + objective_.size();
  rounding_effort_ += spent() - start;
}

/// Each variable of the relaxation must have a value.
void BranchAndCut::offer() {
  Weight penalty = 0;
  for (const auto [weight, literal] : objective_) penalty += values_.is_true(literal) ? weight : 0;
  if (penalty < search_->upper()) search_->offer(values_.assignment());
}

// The choice of a variable: by pseudocosts, which looking ahead starts off (Achterberg et al. 2005)

void BranchAndCut::learn(Lit decision, double distance, double rise) {
  for (Pseudocost* const known : {&pseudocosts_[code_of(decision)], &all_pseudocosts_}) {
    known->sum += std::max(rise, 0.0) / std::max(distance, 1e-3);
    ++known->count;
  }
}

double BranchAndCut::expected_rise(Lit decision) const {
  const Pseudocost& own = pseudocosts_[code_of(decision)];
  const Pseudocost& known = own.count > 0 ? own : all_pseudocosts_;
  return (known.count > 0 ? known.sum / known.count : 1) * (1 - relaxation_->value(decision));
}

/// How far the decision raises the relaxation's penalty. None if it leaves no better solution.
std::optional<double> BranchAndCut::look_ahead(Lit decision, double penalty) {
  const std::size_t assigned = values_.trail().size();
  bool is_refuted = !values_.assign(decision);
  double rise = 0;
  if (!is_refuted) {
    const Status status = relaxation_->look_ahead(tuning_.steps_ahead);
    const bool has_penalty = status == Status::optimal || status == Status::unfinished;
    if (has_penalty) rise = std::max(relaxation_->penalty() - penalty, 0.0);
    if (has_penalty) learn(decision, 1 - relaxation_->value(decision), rise);
    if (!has_penalty || penalty + rise > static_cast<double>(cutoff())) {
      const DualBound bound = relaxation_->bound(status);
      is_refuted = bound.room_under(cutoff()) < 0;
      if (is_refuted && proof_ != nullptr) prove(bound);
    }
    values_.undo_to(assigned);
  }
  if (is_refuted && proof_ != nullptr) node().steps.push_back(prove_refuted(decision));
  return is_refuted ? std::nullopt : std::optional(rise);
}

void BranchAndCut::branch_on_fraction(std::span<const Var> fractional) {
  const double penalty = relaxation_->penalty();
  // Where nothing raises the penalty, the most fractional variable wins.
  const auto score = [&](Lit variable, double up, double down) {
    const double value = relaxation_->value(variable);
    return (up + 1e-5 * (1 - value)) * (down + 1e-5 * value);
  };
  std::vector<std::pair<double, Var>> ranked;
  ranked.reserve(fractional.size());
  for (const Var x : fractional)
    ranked.emplace_back(score(x, expected_rise(x), expected_rise(~x)), x);
  std::ranges::sort(ranked, std::greater());
  effort_ += 40 * ranked.size();

  std::pair best(-1.0, ranked.front().second);
  for (auto [expected, x] : std::span(ranked).first(std::min(ranked.size(), tuning_.candidates))) {
    const double known = std::min(pseudocosts_[code_of(x)].count, pseudocosts_[code_of(~x)].count);
    if (known < tuning_.reliable_count && looking_effort_ <= spent() / tuning_.looking_part) {
      const std::uint64_t start = effort_;
      const std::optional<double> up = look_ahead(x, penalty);
      const std::optional<double> down = up ? look_ahead(~x, penalty) : std::nullopt;
      looking_effort_ += spent() - start;
      if (!down) return void(imply(up ? Lit(x) : ~x));
      expected = score(x, *up, *down);
    }
    best = std::max(best, {expected, x});
  }
  // As a rule a true variable says more than a false one, and leads to a solution sooner.
  const Lit chosen = best.second;
  branch(relaxation_->value(chosen) > tuning_.least_value_to_raise ? chosen : ~chosen, penalty);
}

/// Where floating point has failed, or its solution is one of several to collect, the tree goes on
/// without it.
void BranchAndCut::branch_on_any() {
  for (const Lit variable : relaxation_->variables()) {
    if (values_.is_free(variable)) return branch(variable, node().penalty_before);
  }
  for (int number = 1; search_->collects() && number <= values_.variables(); ++number) {
    if (values_.is_free(Var(number))) return branch(Var(number), node().penalty_before);
  }
  offer();
  if (proof_ != nullptr) search_->below_upper();
  close();
}

// The proof

/// With the bound on the objective, the sum propagates just what apply() concludes.
void BranchAndCut::prove(const DualBound& bound) {
  Proof::Sum sum;
  if (bound.scale > 0)
    sum.add(Proof::Sum(search_->below_upper()).divide(common_factor_),
            bound.scale * common_factor_);
  for (const auto [row, times] : bound.multiples) sum.add(relaxation_->rows()[row].id, times);
  node().steps.push_back(proof_->derive(sum));
}

Proof::Id BranchAndCut::prove_refuted(std::optional<Lit> further_decision) {
  std::vector<Lit> clause;
  for (const Level& level : std::span(path_).subspan(1))
    clause.push_back(~nodes_[level.node].literals.front());
  if (further_decision) clause.push_back(~*further_decision);
  return proof_->propagated(clause);
}

}  // namespace amk
