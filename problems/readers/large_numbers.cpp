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

  bool is_within_limit() const { return total_size() <= max_weight_sum; }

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

/// Numbers are cut into limbs of this many bits. Small ones keep each piece easy to encode.
constexpr int limb_bits = 8;
constexpr Weight limb_base = Weight{1} << limb_bits;

/// Takes the lowest limb off every number of "sum >= bound", whose weights are positive, as in a
/// subtraction on paper. What the limbs carry joins the sum, as helpers that spell it in binary:
///
///     0 <= low limbs of the sum + (base - low limb of the bound) - base * carry < base
///
/// That fixes the carry, so solutions are not multiplied.
void carry_lowest_limb(ExactLinear& sum, ModelBuilder& builder) {
  const Exact high_bound = quotient_down(sum.bound, limb_base);
  const auto complement = static_cast<Weight>((high_bound + 1) * limb_base - sum.bound) % limb_base;
  sum.bound = high_bound + (complement == 0 ? 0 : 1);

  std::vector<WeightedLit> low;
  Weight most = complement;
  for (ExactTerm& term : sum.terms) {
    const auto limb = static_cast<Weight>(term.weight & (limb_base - 1));
    if (limb != 0) low.push_back({limb, term.literal});
    most += limb;
    term.weight >>= limb_bits;
  }
  std::erase_if(sum.terms, [](const ExactTerm& term) { return term.weight == 0; });
  if (most < limb_base) return;
  for (Weight place = 1; place <= most / limb_base; place *= 2) {
    const Lit bit = builder.new_helper();
    low.push_back({-place * limb_base, bit});
    sum.terms.push_back({place, bit});
  }
  builder.add_as_written({low, -complement, limb_base - 1 - complement});
  check_variable_count(builder.helpers());
}

/// A small constraint that holds exactly when the terms add up to `least` or more.
Linear reaching(std::vector<ExactTerm> terms, const Exact& least, ModelBuilder& builder,
                std::vector<WeightedLit>& storage) {
  ExactLinear sum{std::move(terms), Relation::at_least, least};
  for (ExactTerm& term : sum.terms) {
    if (term.weight >= 0) continue;
    // w x = w - w ~x
    sum.bound -= term.weight;
    term = {-term.weight, ~term.literal};
  }
  const auto is_long = [](const ExactTerm& term) { return term.weight >= limb_base * limb_base; };
  while (std::ranges::any_of(sum.terms, is_long)) carry_lowest_limb(sum, builder);
  return sum.narrow(storage);
}

/// A small constraint that means the same, given the helpers that this adds to the builder.
Linear split(const ExactLinear& large, ModelBuilder& builder, std::vector<WeightedLit>& storage) {
  const auto from_bound = [&](int offset) {
    return reaching(large.terms, large.bound + offset, builder, storage);
  };
  switch (large.relation) {
    case Relation::at_least:
    case Relation::less:
      return from_bound(0).with(large.relation);
    case Relation::greater:
      return from_bound(1);
    case Relation::at_most:
      return from_bound(1).with(Relation::less);
    default:
      const Lit reaches_bound = builder.reified(from_bound(0));
      const Lit passes_bound = builder.reified(from_bound(1));
      storage = {{1, reaches_bound}, {1, ~passes_bound}};
      return {storage, large.relation == Relation::equal ? Relation::at_least : Relation::less, 2};
  }
}

}  // namespace

Linear LinearSum::narrowed(Relation relation, const Number& bound, ModelBuilder& builder) {
  ExactLinear constraint{{}, relation, exact(bound)};
  for (const auto [weight, literal] : terms_) constraint.terms.push_back({weight, literal});
  for (const auto& [index, weight] : large_weights_) constraint.terms[index].weight = exact(weight);
  for (const Number& constant : constants_) constraint.bound -= exact(constant);

  if (!constraint.is_within_limit()) constraint.divide_by_common_factor();
  if (constraint.is_within_limit()) return constraint.narrow(terms_);
  return split(constraint, builder, terms_);
}

}  // namespace amk
