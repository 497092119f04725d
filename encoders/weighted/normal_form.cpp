#include <amk/cnf/errors.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

namespace amk {
namespace {

void require_weight_limit(std::span<const WeightedLit> terms) {
  Wide magnitude = 0;
  for (const WeightedLit& term : terms)
    magnitude += std::max<Wide>(term.weight, -Wide{term.weight});
  if (magnitude > max_weight_sum) {
    throw LimitError("a constraint's weights add up to more than the limit of " +
                     std::to_string(max_weight_sum));
  }
}

/// Moves the weight of a variable's later terms to its first. Returns the constant left over.
Weight merge_repeats(std::vector<WeightedLit>& terms) {
  const auto variable = [](const WeightedLit& term) { return term.literal.var(); };
  if (std::ranges::adjacent_find(terms, std::greater_equal(), variable) == terms.end()) return 0;
  std::vector<std::pair<Var, WeightedLit*>> places;
  places.reserve(terms.size());
  for (WeightedLit& term : terms) places.emplace_back(variable(term), &term);
  std::ranges::sort(places);

  Weight constant = 0;
  WeightedLit* first = places.front().second;
  for (const auto& [var, term] : std::span(places).subspan(1)) {
    if (var != variable(*first)) {
      first = term;
      continue;
    }
    // w * ~x is w - w * x.
    const bool opposite = term->literal != first->literal;
    constant += opposite ? term->weight : 0;
    first->weight += opposite ? -term->weight : term->weight;
    term->weight = 0;
  }
  return constant;
}

/// 0 if there is no weight.
Weight common_factor(std::span<const WeightedLit> terms) {
  Weight factor = 0;
  for (const WeightedLit& term : terms) {
    factor = std::gcd(factor, term.weight);
    if (factor == 1) break;
  }
  return factor;
}

}  // namespace

std::vector<Lit> literals_of(std::span<const WeightedLit> terms) {
  std::vector<Lit> literals;
  literals.reserve(terms.size());
  for (const WeightedLit& term : terms) literals.push_back(term.literal);
  return literals;
}

void PositiveSum::assign(const WeightedConstraint& constraint) {
  require_weight_limit(constraint.terms);
  terms.assign(constraint.terms.begin(), constraint.terms.end());
  Wide constant = merge_repeats(terms);
  std::erase_if(terms, [](const WeightedLit& term) { return term.weight == 0; });
  total = 0;
  for (WeightedLit& term : terms) {
    if (term.weight < 0) {
      constant += term.weight;
      term = {-term.weight, ~term.literal};
    }
    total += term.weight;
  }
  at_least = static_cast<Weight>(std::clamp<Wide>(constraint.at_least - constant, 0, total + 1));
  at_most = static_cast<Weight>(std::clamp<Wide>(constraint.at_most - constant, -1, total));

  factor = impossible() ? 1 : std::max<Weight>(common_factor(terms), 1);
  if (factor == 1) return;
  for (WeightedLit& term : terms) term.weight /= factor;
  total /= factor;
  at_least = at_least / factor + Weight{at_least % factor != 0};
  at_most /= factor;
}

void PositiveSum::negate() {
  for (WeightedLit& term : terms) term.literal = ~term.literal;
  at_least = total - std::exchange(at_most, total - at_least);
}

void NormalForm::assign(const PositiveSum& sum, Side side, std::optional<Premise> premise) {
  premise_ = std::move(premise);
  const bool negate = side == Side::false_literals;
  clear(negate ? sum.total - sum.at_least : sum.at_most);
  if (bound_ == sum.total) return;
  for (const auto [weight, literal] : sum.terms) {
    groups_.push_back({terms_.size(), 1, false});
    terms_.push_back({weight, negate ? ~literal : literal});
  }
  simplify();
}

void NormalForm::clear(Weight bound) {
  terms_.clear();
  groups_.clear();
  too_heavy_.clear();
  bound_ = bound;
}

void NormalForm::add_group(std::span<const WeightedLit> terms, bool exhaustive) {
  groups_.push_back({terms_.size(), terms.size(), exhaustive});
  terms_.insert(terms_.end(), terms.begin(), terms.end());
  if (terms.size() > 1)
    std::ranges::stable_sort(terms_of(groups_.back()), {}, &WeightedLit::weight);
}

Weight NormalForm::total() const {
  Weight sum = 0;
  for (std::size_t index = 0; index < groups(); ++index) sum += group(index).heaviest();
  return sum;
}

void NormalForm::simplify() {
  for (const Extent& group : groups_) {
    if (!group.exhaustive) continue;
    if (premise_) premise_->lower(terms_of(group), terms_[group.begin].weight);
    lower(group, terms_[group.begin].weight);
  }
  if (bound_ < 0) {
    clear(-1);
    if (premise_) premise_->restate(*this);
    return;
  }
  drop_idle_terms();
  // Dividing rounds the bound down, which can leave more to cap.
  do {
    const Weight excess = total() - bound_;
    if (excess <= 0) {
      terms_.clear();
      groups_.clear();
      return;
    }
    saturate(excess);
  } while (divide());
}

std::vector<Lit> NormalForm::take_conditions() {
  std::vector<Lit> conditions;
  const Weight excess = total() - bound_;
  for (const Extent& group : groups_) {
    if (terms_[group.begin].weight < excess) continue;
    conditions.push_back(terms_[group.begin].literal);
    if (premise_) premise_->add_condition(conditions.back());
    lower(group, excess);
  }
  too_heavy_.clear();
  if (!conditions.empty()) simplify();
  return conditions;
}

/// Takes `amount` off the bound and off the group's weights, which stop at 0.
void NormalForm::lower(const Extent& group, Weight amount) {
  for (WeightedLit& term : terms_of(group)) term.weight -= std::min(term.weight, amount);
  bound_ -= amount;
}

/// Drops the terms that are too heavy, and those that add nothing.
void NormalForm::drop_idle_terms() {
  const auto idle = [&](const WeightedLit& term) {
    return term.weight == 0 || term.weight > bound_;
  };
  if (std::ranges::none_of(terms_, idle)) return;
  std::size_t kept = 0;
  for (Extent& group : groups_) {
    const std::size_t begin = kept;
    for (const WeightedLit term : terms_of(group)) {
      if (term.weight > bound_) {
        too_heavy_.push_back(term.literal);
      } else if (term.weight > 0 || group.exhaustive) {
        terms_[kept++] = term;
      }
    }
    if (kept > begin && terms_[kept - 1].weight == 0) kept = begin;
    group = {begin, kept - begin, group.exhaustive};
  }
  terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(kept), terms_.end());
  std::erase_if(groups_, [](const Extent& group) { return group.size == 0; });
  if (premise_) premise_->restate(*this);
}

/// The bound holds as soon as one group falls `excess` short of its heaviest. To fall shorter makes
/// no difference.
void NormalForm::saturate(Weight excess) {
  const auto is_too_much = [&](const WeightedLit& term) { return term.weight > excess; };
  if (premise_ && groups_.size() < terms_.size() && std::ranges::any_of(terms_, is_too_much)) {
    premise_->restate(*this);
    premise_->saturate(*this, excess);
  }
  for (const Extent& group : groups_) {
    const Weight heaviest = terms_of(group).back().weight;
    if (heaviest > excess) lower(group, heaviest - excess);
  }
  if (premise_) premise_->restate(*this);
  drop_idle_terms();
}

bool NormalForm::divide() {
  const Weight factor = common_factor(terms_);
  if (factor <= 1) return false;
  if (premise_) premise_->divide(factor);
  for (WeightedLit& term : terms_) term.weight /= factor;
  bound_ /= factor;
  return true;
}

std::optional<std::int64_t> NormalForm::as_cardinality() const {
  if (terms_.empty()) return 0;
  // If any k terms fit and no k+1 do, the mean weight tells k.
  Wide sum = 0;
  for (const WeightedLit& term : terms_) sum += term.weight;
  const auto k = static_cast<std::ptrdiff_t>(Wide{bound_} * std::ssize(terms_) / sum);
  if (k >= std::ssize(terms_)) return std::ssize(terms_);
  // Most sums fail on some run of neighbours already, which takes no sorting.
  Weight run = 0;
  for (auto term = terms_.begin(); term != terms_.end(); ++term) {
    const bool is_full = term - terms_.begin() >= k;
    if (is_full && (run > bound_ || run + term->weight <= bound_)) return std::nullopt;
    run += term->weight - (is_full ? term[-k].weight : 0);
  }
  std::vector<Weight> weights(terms_.size());
  std::ranges::transform(terms_, weights.begin(), &WeightedLit::weight);
  std::ranges::nth_element(weights, weights.end() - k);
  if (std::reduce(weights.end() - k, weights.end()) > bound_) return std::nullopt;
  std::ranges::nth_element(weights, weights.begin() + k);
  if (std::reduce(weights.begin(), weights.begin() + k + 1) <= bound_) return std::nullopt;
  return k;
}

}  // namespace amk
