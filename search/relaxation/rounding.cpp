#include <amk/search/relaxation/rounding.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace amk {
namespace {

/// Larger weights make the simplex method unstable, and later roundings coarse.
constexpr Wide heaviest_in_cut = 1 << 16;

void add_times(Inequality& sum, const NormalRow& row, Wide times) {
  if (times == 0) return;
  for (const auto [weight, literal] : row.terms) sum.add(times * weight, literal);
  sum.degree += times * row.degree;
}

}  // namespace

Rounding::Rounding(const Relaxation& relaxation, std::vector<Multiple> multiples, Wide divisor,
                   double threshold)
    : relaxation_(&relaxation), multiples_(std::move(multiples)), divisor_(divisor) {
  Inequality sum;
  for (const auto [row, times] : multiples_) add_times(sum, relaxation.rows()[row], times);
  sum = sum.normalized();
  for (auto& [weight, literal] : sum.terms) {
    if (relaxation.value(literal) <= threshold) continue;
    sum.degree -= weight;
    weight = -weight;
    literal = ~literal;
  }
  terms_ = std::move(sum.terms);
  quotient_ = floor_divide(sum.degree, divisor) + 1;
  remainder_ = sum.degree - divisor * (quotient_ - 1);
}

Rounding::Part Rounding::split(Wide weight) const {
  const Wide whole = floor_divide(weight, divisor_);
  const Wide rest = weight - whole * divisor_;
  return rest < remainder_ ? Part{whole, rest} : Part{whole + 1, rest - divisor_};
}

Wide Rounding::rounded(Wide weight) const {
  const auto [whole, rest] = split(weight);
  return remainder_ * whole + std::max<Wide>(rest, 0);
}

/// An equality's slack is 0, and is left out.
Inequality Rounding::exact_cut() const {
  Inequality cut{{}, remainder_ * quotient_};
  for (const auto [weight, literal] : terms_) cut.add(rounded(weight), literal);
  for (const auto [index, times] : multiples_) {
    const NormalRow& row = relaxation_->rows()[index];
    if (row.half == NormalRow::Half::none) add_times(cut, row, rounded(-times));
  }
  return cut.normalized();
}

/// Saturates and divides. A weight that the divisor would hardly change is rounded to the nearest,
/// and any other so that the relaxation's solution gains nothing by it.
Inequality Rounding::shortened(Inequality cut, Proof::Sum* sum) const {
  Wide heaviest = 1;
  Wide divisor = 0;
  for (auto& [weight, literal] : cut.terms) {
    weight = std::min(weight, cut.degree);
    heaviest = std::max(heaviest, weight);
    for (Wide other = weight; other != 0;) divisor = std::exchange(other, divisor % other);
  }
  if (heaviest > divisor * heaviest_in_cut) divisor = heaviest / heaviest_in_cut + 1;
  if (sum != nullptr) sum->saturate();
  for (auto& [weight, literal] : cut.terms) {
    const Wide rest = weight % divisor;
    if (rest < divisor / 64 || relaxation_->value(literal) > 0.5) {
      if (sum != nullptr) sum->add(~literal, rest);
      weight -= rest;
      cut.degree -= rest;
    }
    weight = (weight + divisor - 1) / divisor;
  }
  if (sum != nullptr) sum->divide(divisor);
  cut.degree = ceil_divide(cut.degree, divisor);
  std::erase_if(cut.terms, [](const Inequality::Term& term) { return term.weight == 0; });
  return cut;
}

std::optional<NormalRow> Rounding::cut() const {
  // A remainder near 0 or the divisor gives a cut that is hardly broken.
  if (std::min(remainder_, divisor_ - remainder_) <= divisor_ / 200) return std::nullopt;
  Inequality exact = exact_cut();
  if (exact.degree <= 0 || exact.terms.empty()) return std::nullopt;
  std::optional<NormalRow> row = NormalRow::of(shortened(std::move(exact), nullptr));
  return row && !row->terms.empty() ? row : std::nullopt;
}

/// The cut's negation, with c.z >= 0 and divided by r, says p.z < q. That, times divisor - r,
/// contradicts the negation plus "divisor * p.z + c.z >= b", which is what rounding up has added.
Proof::Id Rounding::prove(Proof& proof) const {
  Proof::Sum remainders;
  Proof::Sum added;
  const auto note = [&](auto nonnegative, Wide weight) {
    const Wide rest = split(weight).rest;
    (rest > 0 ? remainders : added).add(nonnegative, std::max(rest, -rest));
  };
  for (const auto [weight, literal] : terms_) note(literal, weight);
  for (const auto [index, times] : multiples_) {
    const NormalRow& row = relaxation_->rows()[index];
    row.half == NormalRow::Half::none ? note(row.id, -times) : void(added.add(row.id, times));
  }
  const Inequality exact = exact_cut();
  const Proof::Id whole = proof.by_contradiction(exact, [&](Proof::Id negation) {
    Proof::Sum below(negation);
    below.add(remainders).divide(remainder_);
    return Proof::Sum(negation).add(added).add(below, divisor_ - remainder_);
  });
  Proof::Sum shortening(whole);
  shortened(exact, &shortening);
  const Proof::Id id = proof.derive(shortening);
  proof.erase(whole);
  return id;
}

}  // namespace amk
