#include <amk/encoders/weighted/parts/digits.hpp>

#include <algorithm>

namespace amk::weighted {
namespace {

std::vector<Lit> with_digit_from(const NormalForm::Group& group, Place place, Weight least) {
  std::vector<Lit> literals;
  for (const auto [weight, literal] : group.terms) {
    if (place.digit(weight) >= least) literals.push_back(literal);
  }
  return literals;
}

}  // namespace

Weight highest_digit(const NormalForm::Group& group, Place place) {
  Weight highest = 0;
  for (const WeightedLit& term : group.terms) highest = std::max(highest, place.digit(term.weight));
  return highest;
}

void write_digit(const NormalForm::Group& group, Place place, std::vector<Lit>& unary,
                 Builder& out) {
  if (group.terms.size() == 1) {
    const auto [weight, literal] = group.terms.front();
    for (Weight left = place.digit(weight); left > 0; --left) unary.push_back(literal);
    return;
  }
  const auto first = static_cast<std::ptrdiff_t>(unary.size());
  std::vector<Lit> causes;
  // Says that the latest literal is within the count of the terms that imply it.
  Proof::Id within = 0;
  for (Weight digit = highest_digit(group, place); digit > 0; --digit) {
    for (const auto [weight, literal] : group.terms) {
      if (place.digit(weight) == digit) causes.push_back(literal);
    }
    if (causes.size() > 1) {
      const Lit any = out.fresh();
      for (const Lit cause : causes) out.imply(cause, any);
      causes.assign(1, any);
      if (out.meanings())
        within = out.meanings()->define_any(any, with_digit_from(group, place, digit));
    }
    if (out.meanings()) out.meanings()->substitute(within, place.unit);
    // It stays among the causes, since a higher digit implies the lower ones.
    unary.push_back(causes.front());
  }
  std::reverse(unary.begin() + first, unary.end());
}

}  // namespace amk::weighted
