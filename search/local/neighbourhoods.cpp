#include <amk/search/local/neighbourhoods.hpp>

#include <algorithm>
#include <cmath>
#include <queue>

namespace amk {

Assignment Subproblem::whole(const Assignment& own) const {
  Assignment values = given;
  for (int number = 1; number <= variables(); ++number) {
    if (own[Var(number)]) values.make_true(origins[static_cast<std::size_t>(number - 1)]);
  }
  return values;
}

Neighbourhoods::Neighbourhoods(Search& search, const Model& model, const NormalRows& rows)
    : search_(search),
      tuning_(search.tuning().neighbourhoods),
      objective_(*model.objective),
      random_(search.context().seed),
      values_(rows, model.variables),
      rows_(reduced_rows(rows, values_, nullptr)),
      rows_with_(static_cast<std::size_t>(model.variables) + 1),
      roles_(rows_with_.size()) {
  for (const WeightedLit& term : objective_.terms) roles_[slot_of(term.literal)] = Role::costly;
  for (const Var helper : objective_.relaxations) roles_[slot_of(helper)] = Role::helper;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    for (const WeightedLit& term : rows_[index].terms) {
      const std::size_t slot = slot_of(term.literal);
      if (rows_with_[slot].empty() && roles_[slot] != Role::helper)
        variables_.push_back(term.literal.var());
      rows_with_[slot].push_back(index);
    }
    entries_ += rows_[index].terms.size();
  }
  ways_.push_back({Kept::any, Freed::by_relaxation, tuning_.first_share});
  for (const Kept kept : {Kept::true_ones, Kept::any, Kept::true_and_free_of_cost}) {
    for (const Freed freed : {Freed::by_rows, Freed::at_random})
      ways_.push_back({kept, freed, tuning_.first_share});
  }
}

/// Breadth first from a random variable. A long row ties its variables least, so it waits.
std::vector<Var> Neighbourhoods::order_by_rows() {
  std::vector<Var> order;
  std::vector<bool> is_placed(rows_with_.size());
  std::vector<bool> is_reached(rows_.size());
  using Arrival = std::pair<double, std::size_t>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
  const auto place = [&](Var variable, double distance) {
    if (is_placed[slot_of(variable)]) return;
    is_placed[slot_of(variable)] = true;
    order.push_back(variable);
    for (const std::size_t row : rows_with_[slot_of(variable)]) {
      if (is_reached[row]) continue;
      is_reached[row] = true;
      const auto length = static_cast<double>(rows_[row].terms.size() * (1 + random_.below(100)));
      arrivals.emplace(distance + length, row);
    }
  };
  for (const Var seed : variables_) {
    for (place(seed, 0); !arrivals.empty();) {
      const auto [distance, row] = arrivals.top();
      arrivals.pop();
      for (const WeightedLit& term : rows_[row].terms) place(term.literal.var(), distance);
    }
  }
  return order;
}

/// Those to set free come first.
std::vector<Var> Neighbourhoods::order_for(Freed freed, std::span<const double> relaxed) {
  random_.shuffle(variables_);
  if (freed == Freed::by_rows) return order_by_rows();
  std::vector<Var> order = variables_;
  if (freed == Freed::at_random) return order;
  // With some noise, or each try would be the same.
  std::vector<double> distances(rows_with_.size());
  for (const Var variable : order) {
    const double distance = std::abs((*search_.best())[variable] - relaxed[slot_of(variable)]);
    distances[slot_of(variable)] = (distance + 0.01) * static_cast<double>(random_.below(1000));
  }
  std::ranges::stable_sort(order, std::greater(), [&](Var x) { return distances[slot_of(x)]; });
  return order;
}

std::vector<Lit> Neighbourhoods::candidates_for(const Way& way, std::span<const double> relaxed) {
  std::vector<Lit> candidates;
  if (way.freed == Freed::by_relaxation && relaxed.empty()) return candidates;
  for (const Lit variable : order_for(way.freed, relaxed)) {
    const bool is_true = (*search_.best())[variable];
    const Role role = roles_[slot_of(variable)];
    if (role == Role::helper || (way.kept != Kept::any && !is_true)) continue;
    if (way.kept != Kept::true_and_free_of_cost || role == Role::free_of_cost)
      candidates.push_back(is_true ? variable : ~variable);
  }
  return candidates;
}

Subproblem Neighbourhoods::what_is_left() {
  Subproblem left{reduced_rows(rows_, values_, nullptr), {}, 0, {}, values_.assignment()};
  std::vector<int> numbers(rows_with_.size());
  const auto own = [&](Lit literal) {
    int& number = numbers[slot_of(literal)];
    if (number == 0) {
      left.origins.push_back(literal.var());
      number = left.variables();
    }
    return Lit(literal.negative() ? -number : number);
  };
  for (NormalRow& row : left.rows) {
    for (WeightedLit& term : row.terms) term.literal = own(term.literal);
  }
  for (const auto [weight, literal] : objective_.terms) {
    if (numbers[slot_of(literal)] != 0) {
      left.objective.push_back({weight, own(literal)});
    } else if (values_.is_true(literal)) {
      left.paid += weight;
    } else {
      left.given.make_true(~literal);
    }
  }
  return left;
}

void Neighbourhoods::run(Work work, std::span<const double> relaxed, const Solve& solve) {
  const Work to_choose =
      1 + (entries_ + rows_with_.size()) / search_.tuning().per_conflict.read_terms;
  const Work per_part = std::max(tuning_.work_per_part, tuning_.work_per_choice * to_choose);
  const std::size_t at_root = values_.trail().size();
  for (Work done = 0; done < work && !search_.is_over() && !search_.context().out_of_time();) {
    Way& way = *std::ranges::min_element(ways_, {}, &Way::spent);
    const std::vector<Lit> candidates = candidates_for(way, relaxed);
    done += to_choose;
    if (candidates.empty()) {
      way.spent += static_cast<double>(10 * per_part);
      continue;
    }
    const auto freed = std::ceil(way.share_freed * static_cast<double>(candidates.size()));
    for (const Lit literal : std::span(candidates).subspan(static_cast<std::size_t>(freed)))
      values_.assign(literal);
    const Subproblem left = what_is_left();
    values_.undo_to(at_root);

    const Weight before = search_.upper();
    const Outcome outcome = solve(left, per_part);
    done += outcome.work;
    way.spent += static_cast<double>(to_choose + outcome.work);
    if (search_.upper() < before) way.spent -= static_cast<double>(tuning_.reward * per_part);
    const double factor = 1 + std::max(tuning_.least_step, 1 / std::sqrt(++way.tries));
    const double odds =
        way.share_freed / (1 - way.share_freed) * (outcome.is_solved ? factor : 1 / factor);
    way.share_freed = std::clamp(odds / (1 + odds), 1e-4, 0.99);
  }
}

}  // namespace amk
