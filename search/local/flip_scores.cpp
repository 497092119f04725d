#include <amk/search/local/flip_scores.hpp>

#include <algorithm>
#include <numeric>

namespace amk {
namespace {

/// How much of a row's shortfall goes if a literal of that weight is flipped.
Weight mended(Weight slack, Weight weight, bool is_true) {
  return std::min<Weight>(is_true ? slack - weight : slack + weight, 0) -
         std::min<Weight>(slack, 0);
}

}  // namespace

FlipScores::FlipScores(const Model& model, const Objective& objective)
    : variables_(static_cast<std::size_t>(model.variables) + 1), values_(model.variables) {
  std::vector<Weight> helper_costs(variables_.size());
  for (const Var variable : objective.relaxations) helper_costs[slot_of(variable)] = 1;
  for (const auto [weight, literal] : objective.terms) {
    variables_[slot_of(literal)].value = literal.negative();
    Weight& helper_cost = helper_costs[slot_of(literal)];
    values_.make_true(helper_cost > 0 ? literal : ~literal);
    helper_cost > 0 ? void(helper_cost = weight) : add_row({{{1, ~literal}}, 1}, weight);
  }
  has_all_rows_ = for_each_normal_row(model, [&](amk::Row, NormalRow row) {
    Weight cost = 0;
    std::erase_if(row.terms, [&](const WeightedLit& term) {
      cost += helper_costs[slot_of(term.literal)];
      return helper_costs[slot_of(term.literal)] > 0;
    });
    add_row(row, cost);
  });
  has_all_rows_ &= literals_.size() < UINT32_MAX;
  if (!has_all_rows_) return;

  first_occurrences_.resize(2 * variables_.size() + 1);
  for (const Lit literal : literals_) ++first_occurrences_[code_of(literal)];
  std::partial_sum(first_occurrences_.begin(), first_occurrences_.end(),
                   first_occurrences_.begin());
  occurrences_.resize(literals_.size());
  gaining_.resize(variables_.size());
  broken_hard_.resize(rows_.size());
  broken_soft_.resize(rows_.size());
  for (std::uint32_t row = rows(); row-- > 0;) {
    for (std::uint32_t term = rows_[row].begin; term < rows_[row].begin + rows_[row].size; ++term)
      occurrences_[--first_occurrences_[code_of(literals_[term])]] = {row, term};
    if (rows_[row].slack < 0) note_broken(row, true);
  }
}

void FlipScores::add_row(const NormalRow& row, Weight cost) {
  const bool is_clause = row.is_clause();
  const Weight degree = is_clause ? 1 : row.degree;
  Row& added = rows_.emplace_back(Row{-degree, 0, static_cast<std::uint32_t>(literals_.size()),
                                      static_cast<std::uint32_t>(row.terms.size()), 0, is_clause});
  double total = 0;
  for (const auto [weight, literal] : row.terms) {
    literals_.push_back(literal);
    total += static_cast<double>(weights_.emplace_back(std::min(weight, degree)));
    if (!is_true(literal)) continue;
    added.slack += weights_.back();
    added.true_variables ^= static_cast<std::uint32_t>(slot_of(literal));
  }
  costs_.push_back(cost);
  mean_weights_.push_back(is_clause ? 1 : total / added.size);
}

void FlipScores::add_gain(std::size_t variable, double more) {
  constexpr double least_gain = 1e-6;
  const double before = variables_[variable].gain;
  const double after = variables_[variable].gain = before + more;
  if ((before > least_gain) != (after > least_gain))
    gaining_.set(static_cast<std::uint32_t>(variable), after > least_gain);
}

void FlipScores::note_broken(std::uint32_t row, bool is_broken) {
  (costs_[row] > 0 ? broken_soft_ : broken_hard_).set(row, is_broken);
  penalty_ += is_broken ? costs_[row] : -costs_[row];
}

void FlipScores::update_clause(std::uint32_t index, std::uint32_t flipped, bool has_risen) {
  Row& row = rows_[index];
  const std::uint32_t others = has_risen ? row.true_variables : row.true_variables ^ flipped;
  const Weight other_true = has_risen ? ++row.slack : row.slack--;
  row.true_variables ^= flipped;
  if (other_true == 1) add_gain(others, has_risen ? row.urgency : -row.urgency);
  if (other_true > 0) return;
  for (const Lit literal : literals_of(index)) {
    if (slot_of(literal) != flipped)
      add_gain(slot_of(literal), has_risen ? -row.urgency : row.urgency);
  }
  visits += 4 + row.size;
  note_broken(index, !has_risen);
}

void FlipScores::update_sum(std::uint32_t index, std::uint32_t flipped, Weight change) {
  Row& row = rows_[index];
  const Weight before = row.slack;
  const Weight after = row.slack += change;
  if ((before < 0) != (after < 0)) note_broken(index, after < 0);
  // A lighter term could not take the slack across 0, before or after.
  const Weight unaffected = std::max(std::min(before, after), -std::max(before, after));
  for (std::uint32_t term = row.begin; term < row.begin + row.size && weights_[term] > unaffected;
       ++term, ++visits) {
    const Lit literal = literals_[term];
    const bool holds = is_true(literal);
    const Weight more =
        mended(after, weights_[term], holds) - mended(before, weights_[term], holds);
    if (more != 0 && slot_of(literal) != flipped)
      add_gain(slot_of(literal), row.urgency * static_cast<double>(more));
  }
}

void FlipScores::flip(Var variable) {
  const auto flipped = static_cast<std::uint32_t>(variable.number());
  Variable& state = variables_[flipped];
  state.value = !state.value;
  values_.make_true(state.value ? Lit(variable) : ~variable);
  state.flipped_at = ++flips_;
  add_gain(flipped, -2 * state.gain);
  for (const Lit literal : {Lit(variable), ~variable}) {
    const bool has_risen = is_true(literal);
    const std::span occurrences(occurrences_.data() + first_occurrences_[code_of(literal)],
                                occurrences_.data() + first_occurrences_[code_of(literal) + 1]);
    for (const auto [row, term] : occurrences) {
      rows_[row].is_clause ? update_clause(row, flipped, has_risen)
                           : update_sum(row, flipped, has_risen ? weights_[term] : -weights_[term]);
    }
    visits += 4 + 2 * occurrences.size();
  }
}

void FlipScores::add_urgency(std::uint32_t row, double more) {
  Row& raised = rows_[row];
  more /= mean_weights_[row];
  raised.urgency += more;
  for (std::uint32_t term = raised.begin;
       term < raised.begin + raised.size && weights_[term] > raised.slack; ++term, ++visits) {
    const Weight gain = mended(raised.slack, weights_[term], is_true(literals_[term]));
    add_gain(slot_of(literals_[term]), more * static_cast<double>(gain));
  }
  visits += 3;
}

void FlipScores::clear_urgencies() {
  for (Row& row : rows_) row.urgency = 0;
  for (std::size_t variable = 1; variable < variables_.size(); ++variable)
    add_gain(variable, -gain_of(variable));
}

}  // namespace amk
