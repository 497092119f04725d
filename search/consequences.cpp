#include <amk/search/certified_rows.hpp>
#include <amk/search/consequences.hpp>

#include <algorithm>

namespace amk {
namespace {

/// `within_gap` says that the reduced costs come to the gap at most.
void certify_consequences(Proof& proof, const Consequences& found, Wide gap, Wide part,
                          Proof::Id within_gap) {
  for (const Lit literal : found.fixed) proof.propagated({&literal, 1}, {&within_gap, 1});
  Inequality rounded{{}, -gap};
  for (const auto [weight, literal] : found.terms) rounded.add(-weight * part, literal);
  const Proof::Id weakened = proof.implied(rounded, within_gap);
  proof.derive(Proof::Sum(weakened).divide(part));
  proof.erase(std::array{within_gap, weakened});
}

}  // namespace

Consequences consequences_of(const Model& model, const Relaxation& relaxation, Weight bound,
                             const Context& context,
                             const std::function<Proof::Id()>& certify_bound) {
  const Tuning& tuning = context.tuning;
  // Fine enough for any price, and small enough for 128 bits with weights up to 2^62.
  constexpr Weight scale = Weight{1} << 40;
  const std::optional<RowCombination> sum = RowCombination::of(relaxation, scale);
  if (!sum) return {};
  bound -= bound % relaxation.common_factor;
  const Wide gap = sum->multiples()[0] * bound - sum->floor();
  Consequences found;
  found.gap_share = static_cast<double>(gap) / static_cast<double>(Wide{scale} * bound + 1);
  if (found.gap_share >= tuning.relaxation.widest_useful_gap) return {};
  for (std::size_t row = 1; row < sum->multiples().size(); ++row) {
    if (sum->multiples()[row] != 0) found.rows.push_back(relaxation.origins[row - 1]);
  }
  Proof* const proof = context.proof;
  Proof::Id within_gap = 0;
  if (proof != nullptr) {
    const Proof::Id rows = certify(*proof, model, relaxation, *sum);
    const Proof::Sum bounded = Proof::Sum(certify_bound()).divide(relaxation.common_factor);
    within_gap = proof->derive(
        Proof::Sum(rows).add(bounded, sum->multiples()[0] * relaxation.common_factor));
    proof->erase(rows);
  }
  if (gap < 0) {
    found.bound = -1;
    return found;
  }
  const Wide part = gap / tuning.relaxation.resolution + 1;
  found.bound = static_cast<Weight>(gap / part);
  sum->for_each_cost([&](Wide cost, Lit costly) {
    if (cost > gap) {
      found.fixed.push_back(~costly);
    } else if (cost >= part) {
      found.terms.push_back({static_cast<Weight>(cost / part), costly});
    }
  });
  std::ranges::sort(found.fixed);
  if (proof != nullptr) certify_consequences(*proof, found, gap, part, within_gap);
  return found;
}

}  // namespace amk
