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

void write_digit(const NormalForm::Group& group, Place place, std::vector<Wire>& wires,
                 Gates& out) {
  if (group.terms.size() == 1) {
    const auto [weight, literal] = group.terms.front();
    for (Weight left = place.digit(weight); left > 0; --left) wires.push_back(Wire::of(literal));
    return;
  }
  const auto first = static_cast<std::ptrdiff_t>(wires.size());
  std::vector<Wire> causes;
  // Says that the latest wire is within the count of the terms that imply it.
  Proof::Id within = 0;
  for (Weight digit = highest_digit(group, place); digit > 0; --digit) {
    for (const auto [weight, literal] : group.terms) {
      if (place.digit(weight) == digit) causes.push_back(Wire::of(literal));
    }
    if (causes.size() > 1) {
      const Lit any = out.fresh();
      for (const Wire& cause : causes) out.imply(any, cause);
      causes.assign(1, Wire::of(any));
      if (out.meanings())
        within = out.meanings()->define_any(any, with_digit_from(group, place, digit));
    }
    if (out.meanings()) out.meanings()->substitute(within, place.unit);
    // It stays among the causes, since a higher digit implies the lower ones.
    wires.push_back(causes.front());
  }
  std::reverse(wires.begin() + first, wires.end());
}

}  // namespace amk::weighted
