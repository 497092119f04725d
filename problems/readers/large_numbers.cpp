// Constraints whose numbers are too large for 64 bits, rewritten with smaller ones.

#include <amk/problems/readers/linear_sum.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace amk {
namespace {

using Exact = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

Exact exact(const Number& number) {
  if (!number.is_large()) return number.value;
  const Exact size(number.digits);
  return number.value < 0 ? -size : size;
}

Exact quotient_down(const Exact& value, const Exact& divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

struct ExactTerm {
  Exact weight;
  Lit literal;
};

struct ExactLinear {
  std::vector<ExactTerm> terms;
  Relation relation;
  Exact bound;

  Exact total_size() const {
    Exact total = 0;
    for (const ExactTerm& term : terms) total += abs(term.weight);
    return total;
  }

  void divide_by_common_factor() {
    Exact factor = 0;
    for (const ExactTerm& term : terms) factor = gcd(factor, abs(term.weight));
    if (factor <= 1) return;
    for (ExactTerm& term : terms) term.weight /= factor;
    const bool is_between_sums = bound % factor != 0;
    bound = quotient_down(bound, factor);
    if (!is_between_sums) return;
    if (relation == Relation::less || relation == Relation::at_least) ++bound;
    // No sum equals such a bound, just as none equals one that is out of reach.
    if (relation == Relation::equal || relation == Relation::unequal) bound = total_size() + 1;
  }

  /// The terms must be within the limit. They are written to `storage`.
  Linear narrow(std::vector<WeightedLit>& storage) const {
    storage.clear();
    for (const auto& [weight, literal] : terms) {
      storage.push_back({static_cast<Weight>(weight), literal});
    }
    const Exact far = WeightedConstraint::unbounded;
    return {storage, relation, static_cast<Weight>(std::clamp(bound, -far, far))};
  }
};

}  // namespace

Linear LinearSum::narrowed(Relation relation, const Number& bound, ModelBuilder&) {
  ExactLinear constraint{{}, relation, exact(bound)};
  for (const auto [weight, literal] : terms_) constraint.terms.push_back({weight, literal});
  for (const auto& [index, weight] : large_weights_) constraint.terms[index].weight = exact(weight);
  for (const Number& constant : constants_) constraint.bound -= exact(constant);

  if (constraint.total_size() > max_weight_sum) constraint.divide_by_common_factor();
  if (constraint.total_size() > max_weight_sum) throw weight_limit_error("constraint");
  return constraint.narrow(terms_);
}

}  // namespace amk
