// Rows whose numbers are too long for 64 bits, said with short ones.

#include <amk/problems/long_integer.hpp>
#include <amk/problems/lowering.hpp>

namespace amk {
namespace {

constexpr Weight limb_base = LongInteger::limb_base;

struct LongTerm {
  LongInteger weight;
  Lit literal;
};

/// Takes the lowest limb off every number of "terms >= bound", whose weights are positive, as in a
/// subtraction on paper. What the limbs carry joins the sum, as helpers that spell it in binary:
///
///     0 <= low limbs of the sum + (base - low limb of the bound) - base * carry < base
///
/// That fixes the carry, so solutions are not multiplied.
void carry_lowest_limb(std::vector<LongTerm>& terms, LongInteger& bound, Lowering& lowering,
                       Model& flat) {
  const Weight complement = (limb_base - bound.take_lowest_limb()) % limb_base;
  if (complement != 0) bound = bound + 1;

  std::vector<WeightedLit> low;
  Weight most = complement;
  for (LongTerm& term : terms) {
    const Weight limb = term.weight.take_lowest_limb();
    if (limb != 0) low.push_back({limb, term.literal});
    most += limb;
  }
  std::erase_if(terms, [](const LongTerm& term) { return term.weight.clamped() == 0; });
  if (most < limb_base) return;
  for (Weight place = 1; place <= most / limb_base; place *= 2) {
    const Lit bit = lowering.new_helper();
    low.push_back({-place * limb_base, bit});
    terms.push_back({place, bit});
  }
  flat.weighted.add({low, -complement, limb_base - 1 - complement});
}

}  // namespace

Linear Lowering::shortened(const GeneralRow& row, std::vector<WeightedLit>& terms) {
  std::vector<LongTerm> positive;
  LongInteger stated_bound(row.long_numbers.back());
  for (const WeightedLit& term : terms) {
    LongTerm& added = positive.emplace_back(
        LongTerm{LongInteger(row.long_numbers[positive.size()]), term.literal});
    if (added.weight.clamped() >= 0) continue;
    // w x = w - w ~x
    added = {-added.weight, ~added.literal};
    stated_bound = stated_bound + added.weight;
  }
  // Holds exactly where the sum reaches the bound plus `offset`.
  const auto reaching = [&](int offset) {
    std::vector<LongTerm> rest = positive;
    LongInteger bound = stated_bound + offset;
    const auto is_long = [](const LongTerm& term) {
      return term.weight.clamped() >= limb_base * limb_base;
    };
    while (std::ranges::any_of(rest, is_long)) carry_lowest_limb(rest, bound, *this, flat_);
    terms.clear();
    for (const LongTerm& term : rest) terms.push_back({term.weight.clamped(), term.literal});
    return Linear{terms, Relation::at_least, bound.clamped()};
  };
  switch (row.relation) {
    case Relation::at_least:
    case Relation::less:
      return reaching(0).with(row.relation);
    case Relation::greater:
      return reaching(1);
    case Relation::at_most:
      return reaching(1).with(Relation::less);
    default:
      const Lit reaches_bound = reified(reaching(0));
      const Lit passes_bound = reified(reaching(1));
      terms = {{1, reaches_bound}, {1, ~passes_bound}};
      return {terms, row.relation == Relation::equal ? Relation::at_least : Relation::less, 2};
  }
}

}  // namespace amk
