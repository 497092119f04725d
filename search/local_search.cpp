#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/problems/unit_weights.hpp>
#include <amk/search/local_search.hpp>

#include <algorithm>

namespace amk {
namespace {

std::size_t slot(Lit literal) { return static_cast<std::size_t>(literal.var().number()); }

}  // namespace

LocalSearch::LocalSearch(const Model& model, std::uint64_t seed, const Tuning& tuning)
    : model_(model),
      tuning_(tuning),
      random_(seed),
      occurrences_(static_cast<std::size_t>(model.variables) + 1),
      helper_weights_(occurrences_.size()),
      last_flips_(occurrences_.size()),
      values_(model.variables) {
  const Objective& objective = *model.objective;
  double total = 0;
  for (const Var variable : objective.relaxations) helper_weights_[slot(variable)] = 1;
  for (const auto [weight, literal] : objective.terms) {
    values_.make_true(~literal);
    if (helper_weights_[slot(literal)] > 0) helper_weights_[slot(literal)] = weight;
    total += static_cast<double>(weight);
  }
  if (total > 0) mean_weight_ = total / static_cast<double>(objective.terms.size());

  std::vector<WeightedLit> terms;
  model.clauses.for_each_clause([&](auto clause) {
    with_unit_weights(clause, terms);
    const auto relaxation = std::ranges::find_if(
        terms, [&](const WeightedLit& term) { return helper_weights_[slot(term.literal)] > 0; });
    std::optional<Lit> guard;
    if (relaxation != terms.end()) {
      guard = ~relaxation->literal;
      terms.erase(relaxation);
    }
    add_bounds({terms, 1, WeightedConstraint::unbounded, guard});
  });
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const auto [literals, at_least, at_most, guard] = model.constraints[index];
    add_bounds({with_unit_weights(literals, terms), at_least, at_most, guard});
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    add_bounds(model.weighted[index]);
  for (const auto [weight, literal] : objective.terms) {
    if (helper_weights_[slot(literal)] == 0) add_row({{1, ~literal}}, 1, weight);
  }
}

/// A guard that is a soft constraint's helper makes the rows soft. Any other is one more term.
void LocalSearch::add_bounds(const WeightedConstraint& constraint) {
  const Weight cost = constraint.guard ? helper_weights_[slot(*constraint.guard)] : 0;
  PositiveSum sum;
  sum.assign(constraint);
  const auto add_side = [&](std::vector<WeightedLit> terms, Weight degree) {
    if (degree <= 0) return;
    // Where the guard's term could overflow, the search does without it and keeps the row always.
    const Weight most = max_weight_sum / 2;
    if (constraint.guard && cost == 0 && sum.total < most)
      terms.push_back({degree, ~*constraint.guard});
    add_row(std::move(terms), degree, cost);
  };
  if (sum.impossible()) return add_side({}, 1);
  add_side(sum.terms, sum.at_least);
  for (WeightedLit& term : sum.terms) term.literal = ~term.literal;
  add_side(sum.terms, sum.total - sum.at_most);
}

void LocalSearch::add_row(std::vector<WeightedLit> terms, Weight degree, Weight cost) {
  Weight shortfall = degree;
  double total = 1e-9;
  for (WeightedLit& term : terms) {
    term.weight = std::min(term.weight, degree);
    occurrences_[slot(term.literal)].push_back(
        {rows_.size(), term.literal.negative() ? -term.weight : term.weight});
    if (values_[term.literal]) shortfall -= term.weight;
    total += static_cast<double>(term.weight);
  }
  const double importance = cost > 0 ? static_cast<double>(cost) / mean_weight_ : 1;
  const double raise = importance * static_cast<double>(terms.size()) / total;
  rows_.push_back({terms_.size(), terms_.size() + terms.size(), 0, cost, raise, raise});
  terms_.insert(terms_.end(), terms.begin(), terms.end());
  set_shortfall(rows_.size() - 1, shortfall);
}

void LocalSearch::set_shortfall(std::size_t index, Weight shortfall) {
  Row& row = rows_[index];
  const bool was_broken = row.shortfall > 0;
  row.shortfall = shortfall;
  if (was_broken == (shortfall > 0)) return;
  std::vector<std::size_t>& broken = broken_like(row);
  penalty_ += was_broken ? -row.cost : row.cost;
  if (was_broken) {
    rows_[broken.back()].place_in_broken = row.place_in_broken;
    broken[row.place_in_broken] = broken.back();
    broken.pop_back();
  } else {
    row.place_in_broken = broken.size();
    broken.push_back(index);
  }
}

double LocalSearch::gain_of_flipping(Var variable) {
  const Weight sign = values_[variable] ? 1 : -1;
  double gain = 0;
  for (const auto [index, weight] : occurrences_[slot(variable)]) {
    const Row& row = rows_[index];
    const Weight mended =
        std::max<Weight>(row.shortfall, 0) - std::max<Weight>(row.shortfall + sign * weight, 0);
    gain += row.urgency * static_cast<double>(mended);
  }
  visits_ += 4 + occurrences_[slot(variable)].size();
  return gain;
}

void LocalSearch::flip(Var variable) {
  const Weight sign = values_[variable] ? 1 : -1;
  values_.make_true(sign > 0 ? ~variable : Lit(variable));
  last_flips_[slot(variable)] = steps_;
  for (const auto [index, weight] : occurrences_[slot(variable)])
    set_shortfall(index, rows_[index].shortfall + sign * weight);
}

/// Hard ones, while there are any.
void LocalSearch::sample_broken_rows() {
  const std::vector<std::size_t>& broken = broken_hard_.empty() ? broken_soft_ : broken_hard_;
  sampled_.clear();
  const std::size_t rows = std::min<std::size_t>(
      broken.size(), broken_hard_.empty() ? tuning_.local_search.soft_rows_sampled
                                          : tuning_.local_search.hard_rows_sampled);
  for (std::size_t count = 0; count < rows; ++count)
    sampled_.push_back(broken[rows == broken.size() ? count : random_.below(broken.size())]);
}

/// Flips the best of some variables that would mend some broken rows. If none gains, those rows
/// become more urgent.
void LocalSearch::step() {
  ++steps_;
  sample_broken_rows();
  std::optional<Var> best;
  double best_gain = 0;
  const std::uint64_t resting = 1 + random_.below(tuning_.local_search.longest_rest);
  for (const std::size_t index : sampled_) {
    const std::span terms =
        std::span(terms_).subspan(rows_[index].begin, rows_[index].end - rows_[index].begin);
    std::size_t left = tuning_.local_search.candidates_per_row;
    std::size_t at = terms.size() > left ? random_.below(terms.size()) : 0;
    for (std::size_t seen = 0; seen < terms.size() && left > 0; ++seen, ++visits_) {
      const Lit literal = terms[at].literal;
      at = at + 1 == terms.size() ? 0 : at + 1;
      const std::uint64_t last = last_flips_[slot(literal)];
      if (values_[literal] || (last > 0 && last + resting >= steps_)) continue;
      --left;
      const double gain = gain_of_flipping(literal.var());
      if (best && (gain < best_gain || (gain == best_gain && last >= last_flips_[slot(*best)])))
        continue;
      best = literal.var();
      best_gain = gain;
    }
  }
  visits_ += 10;
  if (best) flip(*best);
  if (best_gain > 0) return;
  for (const std::size_t index : sampled_) {
    Row& row = rows_[index];
    if (row.cost == 0 || row.urgency < tuning_.local_search.most_soft_raises * row.raise)
      row.urgency += row.raise;
  }
}

/// Every soft constraint is let off. Its penalty is found from the constraint itself.
Assignment LocalSearch::with_helpers(Assignment values) const {
  for (const Var variable : model_.objective->relaxations) values.make_true(variable);
  return values;
}

std::optional<Assignment> LocalSearch::run(Work work, Weight lower, Weight upper) {
  std::optional<Assignment> best;
  for (const std::uint64_t until = visits_ + work * tuning_.per_conflict.visits;
       visits_ < until && lower < upper; step()) {
    if (!broken_hard_.empty() || penalty_ >= upper) continue;
    upper = static_cast<Weight>(penalty_);
    best = values_;
    visits_ += occurrences_.size() / 256;
  }
  if (!best) return std::nullopt;
  return with_helpers(std::move(*best));
}

}  // namespace amk
