#include <amk/encoders/weighted/normal_form.hpp>
#include <amk/search/local_search.hpp>

#include <algorithm>

namespace amk {
namespace {

/// Visiting this many occurrences takes about as long as a conflict.
constexpr std::uint64_t visits_per_work = 4000;
// How many broken rows a step looks at, and how many variables of each.
constexpr std::size_t hard_rows_sampled = 4;
constexpr std::size_t soft_rows_sampled = 12;
constexpr std::size_t candidates_per_row = 60;
/// A flipped variable rests for up to this many steps, so that the walk does not undo itself.
constexpr std::size_t longest_rest = 5;
/// Or a wish that cannot be met would come to outweigh the hard rows.
constexpr double most_soft_reprimands = 100;

std::size_t slot(Lit literal) { return static_cast<std::size_t>(literal.var().number()); }

std::vector<WeightedLit> each_once(const auto& literals) {
  std::vector<WeightedLit> terms;
  for (const auto literal : literals) terms.push_back({1, Lit(literal)});
  return terms;
}

}  // namespace

LocalSearch::LocalSearch(const Model& model, std::uint64_t seed)
    : model_(model),
      random_(seed),
      occurrences_(static_cast<std::size_t>(model.variables) + 1),
      relaxation_prices_(occurrences_.size()),
      last_flips_(occurrences_.size()),
      values_(model.variables) {
  const Objective& objective = *model.objective;
  double total = 0;
  for (const Var variable : objective.relaxations) relaxation_prices_[slot(variable)] = 1;
  for (const auto [weight, literal] : objective.terms) {
    values_.make_true(~literal);
    if (relaxation_prices_[slot(literal)] > 0) relaxation_prices_[slot(literal)] = weight;
    total += static_cast<double>(weight);
  }
  if (total > 0) mean_price_ = total / static_cast<double>(objective.terms.size());

  model.clauses.for_each_clause([&](auto clause) {
    std::vector<WeightedLit> terms = each_once(clause);
    const auto relaxation = std::ranges::find_if(
        terms, [&](const WeightedLit& term) { return relaxation_prices_[slot(term.literal)] > 0; });
    std::optional<Lit> guard;
    if (relaxation != terms.end()) {
      guard = ~relaxation->literal;
      terms.erase(relaxation);
    }
    add_bounds({terms, 1, WeightedConstraint::unbounded, guard});
  });
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const auto [literals, at_least, at_most, guard] = model.constraints[index];
    add_bounds({each_once(literals), at_least, at_most, guard});
  }
  for (std::size_t index = 0; index < model.weighted.size(); ++index)
    add_bounds(model.weighted[index]);
  for (const auto [weight, literal] : objective.terms) {
    if (relaxation_prices_[slot(literal)] == 0) add_row({{1, ~literal}}, 1, weight);
  }
}

/// A guard that is a soft constraint's helper makes the rows soft. Any other is one more term.
void LocalSearch::add_bounds(const WeightedConstraint& constraint) {
  const Weight price = constraint.guard ? relaxation_prices_[slot(*constraint.guard)] : 0;
  PositiveSum sum;
  sum.assign(constraint);
  const auto add_side = [&](std::vector<WeightedLit> terms, Weight degree) {
    if (degree <= 0) return;
    // Where the guard's term could overflow, the walk does without it and keeps the row always.
    const Weight most = max_weight_sum / 2;
    if (constraint.guard && price == 0 && sum.total < most)
      terms.push_back({degree, ~*constraint.guard});
    add_row(std::move(terms), degree, price);
  };
  if (sum.impossible()) return add_side({}, 1);
  add_side(sum.terms, sum.at_least);
  for (WeightedLit& term : sum.terms) term.literal = ~term.literal;
  add_side(sum.terms, sum.total - sum.at_most);
}

void LocalSearch::add_row(std::vector<WeightedLit> terms, Weight degree, Weight price) {
  Weight shortfall = degree;
  double total = 1e-9;
  for (WeightedLit& term : terms) {
    term.weight = std::min(term.weight, degree);
    occurrences_[slot(term.literal)].push_back(
        {rows_.size(), term.literal.negative() ? -term.weight : term.weight});
    if (values_[term.literal]) shortfall -= term.weight;
    total += static_cast<double>(term.weight);
  }
  const double importance = price > 0 ? static_cast<double>(price) / mean_price_ : 1;
  const double reprimand = importance * static_cast<double>(terms.size()) / total;
  rows_.push_back({terms_.size(), terms_.size() + terms.size(), 0, price, reprimand, reprimand});
  terms_.insert(terms_.end(), terms.begin(), terms.end());
  set_shortfall(rows_.size() - 1, shortfall);
}

void LocalSearch::set_shortfall(std::size_t index, Weight shortfall) {
  Row& row = rows_[index];
  const bool was_broken = row.shortfall > 0;
  row.shortfall = shortfall;
  if (was_broken == (shortfall > 0)) return;
  std::vector<std::size_t>& broken = broken_like(row);
  penalty_ += was_broken ? -row.price : row.price;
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
      broken.size(), broken_hard_.empty() ? soft_rows_sampled : hard_rows_sampled);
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
  const std::uint64_t resting = 1 + random_.below(longest_rest);
  for (const std::size_t index : sampled_) {
    const std::span terms =
        std::span(terms_).subspan(rows_[index].begin, rows_[index].end - rows_[index].begin);
    std::size_t left = candidates_per_row;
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
    if (row.price == 0 || row.urgency < most_soft_reprimands * row.reprimand)
      row.urgency += row.reprimand;
  }
}

/// Every soft constraint is let off. Its penalty is found from the constraint itself.
Assignment LocalSearch::with_helpers(Assignment values) const {
  for (const Var variable : model_.objective->relaxations) values.make_true(variable);
  return values;
}

std::optional<Assignment> LocalSearch::run(Work work, Weight lower, Weight upper) {
  std::optional<Assignment> best;
  for (const std::uint64_t until = visits_ + work * visits_per_work;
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
