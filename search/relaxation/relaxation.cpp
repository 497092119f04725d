#include <amk/search/relaxation/relaxation.hpp>

#include <algorithm>
#include <cmath>

namespace amk {
namespace {

constexpr std::uint8_t free_state = 2;

/// The program has each row divided by this.
double unit_of(const NormalRow& row) { return static_cast<double>(row.terms.front().weight); }

double total_of(const NormalRow& row) {
  return unit_of(row) * static_cast<double>(row.terms.size());
}

}  // namespace

Relaxation::Relaxation(NormalRows rows, std::span<const WeightedLit> objective,
                       const PartialValues& values, const Tuning::Branching& tuning)
    : rows_(std::move(rows)),
      values_(values),
      tuning_(tuning),
      columns_(static_cast<std::size_t>(values.variables()) + 1, -1),
      solution_(columns_.size()),
      simplex_(make_columns(objective)) {
  states_.resize(variables_.size(), free_state);
  reduced_costs_.resize(variables_.size());
  const bool are_few = rows_.size() <= tuning.few_rows;
  std::vector<std::size_t> first;
  double longest = 1;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const NormalRow& row = rows_[index];
    longest = std::max(longest, total_of(row));
    if (row.half == NormalRow::Half::second) continue;
    (are_few || row.half == NormalRow::Half::first ? first : waiting_).push_back(index);
  }
  load(first);
  // Rounding a multiple then moves the bound by a billionth, and scale * penalty fits 128 bits.
  scale_ = Wide{1} << std::min(std::ilogb(longest) + 31, 56);
}

std::size_t Relaxation::column_for(Lit literal) {
  int& column = columns_[slot_of(literal)];
  if (column < 0) {
    column = static_cast<int>(variables_.size());
    variables_.push_back(literal.var());
    costs_.push_back(0);
  }
  return static_cast<std::size_t>(column);
}

/// Returns their costs as the program has them.
std::vector<double> Relaxation::make_columns(std::span<const WeightedLit> objective) {
  for (const auto [weight, literal] : objective) {
    const bool is_free = values_.is_free(literal);
    if (is_free ? literal.negative() : values_.is_true(literal)) exact_constant_ += weight;
    if (is_free) costs_[column_for(literal)] = literal.negative() ? -weight : weight;
  }
  for (const NormalRow& row : rows_) {
    for (const WeightedLit& term : row.terms) column_for(term.literal);
  }
  // Clp's tolerances are absolute, and it asserts on huge numbers.
  constexpr double largest_cost = 1e6;
  constant_ = static_cast<double>(exact_constant_);
  for (const Weight cost : costs_)
    cost_unit_ = std::max(cost_unit_, std::abs(static_cast<double>(cost)) / largest_cost);
  std::vector<double> scaled;
  scaled.reserve(costs_.size());
  for (const Weight cost : costs_) scaled.push_back(static_cast<double>(cost) / cost_unit_);
  return scaled;
}

void Relaxation::load(std::span<const std::size_t> rows) {
  // Clp would stumble over a lighter entry. The row is eased by taking its literal as true.
  constexpr double lightest = 1e-9;
  std::vector<Simplex::Row> scaled;
  for (const std::size_t index : rows) {
    const NormalRow& row = rows_[index];
    Simplex::Row& next = scaled.emplace_back();
    Weight at_least = row.degree;
    for (const auto [weight, literal] : row.terms) {
      const double share = static_cast<double>(weight) / unit_of(row);
      if (literal.negative() || share < lightest) at_least -= weight;
      if (share < lightest) continue;
      next.columns.push_back(columns_[slot_of(literal)]);
      next.weights.push_back(literal.negative() ? -share : share);
    }
    next.at_least = static_cast<double>(at_least) / unit_of(row);
    next.is_equality = row.half == NormalRow::Half::first;
    loaded_.push_back(index);
    effort_ += 20 * (4 + row.terms.size());
  }
  if (!scaled.empty()) simplex_.add(scaled);
}

void Relaxation::add_cuts(NormalRows cuts) {
  std::vector<std::size_t> places;
  for (NormalRow& cut : cuts) {
    places.push_back(rows_.size());
    rows_.push_back(std::move(cut));
  }
  load(places);
}

void Relaxation::drop_loose_rows() {
  if (basis_to_restore_ || 2 * loaded_.size() <= 3 * loaded_after_dropping_ + tuning_.spare_rows)
    return;
  std::vector<int> loose;
  std::vector<std::size_t> kept;
  for (std::size_t place = 0; place < loaded_.size(); ++place) {
    const NormalRow& row = rows_[loaded_[place]];
    const bool goes = simplex_.is_loose(place) && row.half == NormalRow::Half::none &&
                      shortfall(row) < -1e-3 * unit_of(row);
    if (goes) loose.push_back(static_cast<int>(place));
    (goes ? waiting_ : kept).push_back(loaded_[place]);
  }
  if (!loose.empty()) simplex_.remove(loose);
  loaded_ = std::move(kept);
  loaded_after_dropping_ = loaded_.size();
}

double Relaxation::shortfall(const NormalRow& row) const {
  auto missing = static_cast<double>(row.degree);
  for (const auto [weight, literal] : row.terms)
    missing -= static_cast<double>(weight) * value(literal);
  return missing;
}

/// The worst first, and no more than would double the program.
bool Relaxation::load_broken_rows() {
  std::vector<std::pair<double, std::size_t>> broken;
  std::erase_if(waiting_, [&](std::size_t index) {
    const double share = shortfall(rows_[index]) / unit_of(rows_[index]);
    effort_ += 2 + rows_[index].terms.size();
    if (share > 1e-5) broken.emplace_back(-share, index);
    return share > 1e-5;
  });
  std::ranges::sort(broken);
  std::vector<std::size_t> worst;
  for (const auto& [share, index] : broken)
    (worst.size() < tuning_.few_rows + loaded_.size() ? worst : waiting_).push_back(index);
  load(worst);
  return !worst.empty();
}

void Relaxation::copy_values() {
  if (basis_to_restore_) simplex_.restore(*basis_to_restore_);
  for (std::size_t column = 0; column < variables_.size(); ++column) {
    const Var variable = variables_[column];
    const bool is_true = values_.is_true(variable);
    const std::uint8_t state = values_.is_free(variable) ? free_state : std::uint8_t{is_true};
    if (std::exchange(states_[column], state) != state)
      simplex_.bound(column, is_true ? 1 : 0, state == 0 ? 0 : 1);
  }
  effort_ += 2 * variables_.size();
}

Relaxation::Status Relaxation::solve(std::uint64_t effort) {
  copy_values();
  basis_to_restore_.reset();
  const std::uint64_t until = effort_ + effort;
  while (effort_ < until) {
    const Status status = simplex_.solve(until - effort_, std::numeric_limits<int>::max());
    effort_ += simplex_.take_effort();
    if (status != Status::optimal) return status;
    const std::span values = simplex_.values();
    for (std::size_t column = 0; column < values.size(); ++column)
      solution_[slot_of(variables_[column])] = values[column];
    if (!load_broken_rows()) return status;
  }
  return Status::unfinished;
}

Relaxation::Status Relaxation::solve_for_duals(std::uint64_t effort, double first_share) {
  const auto first = static_cast<std::uint64_t>(first_share * static_cast<double>(effort));
  if (const Status status = solve(first); status != Status::unfinished) return status;
  load(std::exchange(waiting_, {}));
  return simplex_.try_barrier(effort) ? Status::optimal : solve(effort - first);
}

Relaxation::Status Relaxation::look_ahead(int steps) {
  copy_values();
  if (!basis_to_restore_) basis_to_restore_ = simplex_.basis();
  return simplex_.solve(unlimited_work, steps);
}

/// A negative multiple of an equality is one of its other half. None at all if the sum of the rows
/// could pass 128 bits.
std::vector<Multiple> Relaxation::rounded(std::span<const double> multipliers, double scale) const {
  std::vector<Multiple> multiples;
  double magnitude = 0;
  for (std::size_t place = 0; place < multipliers.size(); ++place) {
    if (multipliers[place] == 0) continue;
    const NormalRow& row = rows_[loaded_[place]];
    const double times = std::round(multipliers[place] * scale / unit_of(row));
    magnitude += std::abs(times) * total_of(row);
    if (!std::isless(magnitude, 0x1p120)) return {};
    if (times < 0 && row.half == NormalRow::Half::first) {
      multiples.push_back({loaded_[place] + 1, static_cast<Wide>(-times)});
    } else if (times != 0) {
      multiples.push_back({loaded_[place], static_cast<Wide>(times)});
    }
  }
  return multiples;
}

DualBound Relaxation::bound(Status status) {
  DualBound bound;
  const auto scale = static_cast<double>(scale_);
  if (status == Status::infeasible) {
    bound.multiples = rounded(simplex_.ray(), scale);
  } else {
    bound = {scale_, rounded(simplex_.duals(), scale * cost_unit_)};
  }
  std::erase_if(bound.multiples, [](const Multiple& multiple) { return multiple.times < 0; });
  renew(bound);
  return bound;
}

DualBound Relaxation::whole_bound(int passes) {
  DualBound bound{1, rounded(simplex_.duals(), cost_unit_)};
  std::erase_if(bound.multiples, [](const Multiple& multiple) { return multiple.times < 0; });
  renew(bound);
  std::vector<Wide> times(rows_.size());
  for (const Multiple& multiple : bound.multiples) times[multiple.row] = multiple.times;
  for (bool has_moved = true; passes > 0 && std::exchange(has_moved, false); --passes) {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (const int step : {1, -1}) {
        if (times[row] + step < 0 || !try_step(rows_[row], step)) continue;
        times[row] += step;
        has_moved = true;
      }
    }
  }
  bound.multiples.clear();
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (times[row] > 0) bound.multiples.push_back({row, times[row]});
  }
  renew(bound);
  return bound;
}

/// Takes the row off the reduced costs so many times more, if that raises the floor.
bool Relaxation::try_step(const NormalRow& row, Wide step) {
  Wide gain = step * row.degree;
  for (const auto [weight, literal] : row.terms) {
    const Wide cost = reduced_costs_[column_of(literal)] * (literal.negative() ? -1 : 1);
    gain += std::min<Wide>(cost - step * weight, 0) - std::min<Wide>(cost, 0);
  }
  if (gain > 0) take_off(row, step);
  return gain > 0;
}

/// Takes a multiple of the row off the reduced costs, and returns its constant part.
Wide Relaxation::take_off(const NormalRow& row, Wide times) {
  Weight at_least = row.degree;
  for (const auto [weight, literal] : row.terms) {
    if (literal.negative()) at_least -= weight;
    reduced_costs_[column_of(literal)] -= times * (literal.negative() ? -weight : weight);
  }
  effort_ += 20 + 2 * row.terms.size();
  return times * at_least;
}

void Relaxation::renew(DualBound& bound) {
  bound.floor = bound.scale * exact_constant_;
  for (std::size_t column = 0; column < costs_.size(); ++column)
    reduced_costs_[column] = bound.scale * costs_[column];
  for (const auto [row, times] : bound.multiples) bound.floor += take_off(rows_[row], times);
  bound.costs.clear();
  for (std::size_t column = 0; column < costs_.size(); ++column) {
    const Lit variable = variables_[column];
    const Wide cost = reduced_costs_[column];
    const bool is_free = values_.is_free(variable);
    if (is_free ? cost < 0 : values_.is_true(variable)) bound.floor += cost;
    if (is_free && cost != 0)
      bound.costs.push_back({std::max(cost, -cost), cost > 0 ? variable : ~variable});
  }
  effort_ += 6 * costs_.size();
}

std::vector<std::size_t> Relaxation::tight_rows() const {
  std::vector<std::size_t> tight;
  for (std::size_t place = 0; place < loaded_.size(); ++place) {
    const bool is_equality = rows_[loaded_[place]].half == NormalRow::Half::first;
    if (is_equality || !simplex_.is_loose(place)) tight.push_back(loaded_[place]);
    if (is_equality) tight.push_back(loaded_[place] + 1);
  }
  return tight;
}

std::vector<std::vector<Multiple>> Relaxation::tableau_rows(std::size_t most, Wide scale) {
  const std::vector<int> basis = simplex_.basic_columns();
  std::vector<std::pair<double, std::size_t>> places;
  for (std::size_t place = 0; place < basis.size(); ++place) {
    const auto column = static_cast<std::size_t>(basis[place]);
    const double fraction = column < variables_.size() ? fraction_of(value(variables_[column])) : 0;
    if (fraction > 0.01) places.emplace_back(-fraction, place);
  }
  std::ranges::sort(places);
  std::vector<std::vector<Multiple>> sums;
  for (const auto& [fraction, place] : std::span(places).first(std::min(most, places.size())))
    sums.push_back(rounded(simplex_.tableau_row(place), static_cast<double>(scale)));
  return sums;
}

}  // namespace amk
