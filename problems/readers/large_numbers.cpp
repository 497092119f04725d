// Constraints whose numbers need exact arithmetic.

#include <amk/problems/readers/linear_sum.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace amk {
namespace {

using Exact = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

Exact exact(const Number& stated, int decimals) {
  const Number number = stated.with_decimals(decimals);
  if (!number.is_large()) return number.value;
  const Exact size(number.digits);
  return number.value < 0 ? -size : size;
}

Exact quotient_down(const Exact& value, const Exact& divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

struct ExactLinear {
  std::vector<Exact> weights;
  Relation relation;
  Exact bound;

  Exact total_size() const {
    Exact total = 0;
    for (const Exact& weight : weights) total += abs(weight);
    return total;
  }

  void divide_by_common_factor() {
    Exact factor = 0;
    for (const Exact& weight : weights) factor = gcd(factor, abs(weight));
    if (factor <= 1) return;
    for (Exact& weight : weights) weight /= factor;
    const bool is_between_sums = bound % factor != 0;
    bound = quotient_down(bound, factor);
    if (!is_between_sums) return;
    if (relation == Relation::less || relation == Relation::at_least) ++bound;
    // No sum equals such a bound, just as none equals one that is out of reach.
    if (relation == Relation::equal || relation == Relation::unequal) bound = total_size() + 1;
  }
};

}  // namespace

void LinearSum::compare_exactly(const Number& bound) {
  std::vector<WeightedLit>& terms = row_.sum.terms;
  const int places = std::max(decimals(), bound.decimals);
  ExactLinear constraint{{}, row_.relation, exact(bound, places)};
  for (const WeightedLit& term : terms) constraint.weights.push_back(exact({term.weight}, places));
  for (const auto& [index, weight] : exact_weights_)
    constraint.weights[index] = exact(weight, places);
  for (const Number& constant : constants_) constraint.bound -= exact(constant, places);

  if (places > 0 || constraint.total_size() > max_weight_sum) constraint.divide_by_common_factor();
  if (constraint.total_size() > max_weight_sum) {
    for (const Exact& weight : constraint.weights) row_.long_numbers.push_back(weight.str());
    row_.long_numbers.push_back(constraint.bound.str());
    return;
  }
  for (std::size_t index = 0; index < terms.size(); ++index) {
    terms[index].weight = static_cast<Weight>(constraint.weights[index]);
  }
  const Exact far = WeightedConstraint::unbounded;
  row_.bound = static_cast<Weight>(std::clamp(constraint.bound, -far, far));
}

}  // namespace amk
