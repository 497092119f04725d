// The relaxation pass adds each row, times its price, to a bound on a weighted sum (Glover's
// surrogate constraint, 1968). That leaves each literal its reduced cost, and leaves of the bound
// only its gap to the relaxation. It decides set-partitioning and assignment models on which cores
// alone get nowhere.

#include <amk/search/relaxation/prices.hpp>
#include <amk/simplify/long_sums.hpp>
#include <amk/simplify/simplify.hpp>

#include <fmt/format.h>

namespace amk {
namespace {

/// The objective's bound. If a file states its bound as a row, that is as a rule the first or the
/// last of the longest rows with one side.
std::vector<Row> bounded_sums(const Model& model) {
  if (model.bound_row && model.bound_row->kind == Row::Kind::weighted) return {*model.bound_row};
  std::vector<Row> rows;
  std::size_t longest = 0;
  for (std::size_t index = 0; index < model.weighted.size(); ++index) {
    const WeightedConstraint constraint = model.weighted[index];
    if (constraint.guard || constraint.terms.size() < longest) continue;
    if (sides_of(constraint).size() != 1) continue;
    rows.resize(constraint.terms.size() == longest ? 1 : 0);
    rows.push_back({Row::Kind::weighted, index});
    longest = constraint.terms.size();
  }
  return rows;
}

/// The reduced costs of the true literals come to the gap at most.
struct Surrogate {
  Row row;
  BoundedSum sum;
  Prices prices;
  /// Negative if there is no solution.
  Wide gap = prices.bound.room_under(sum.bound);

  double gap_share() const {
    return static_cast<double>(gap) / static_cast<double>(prices.bound.scale * sum.bound + 1);
  }
};

/// The one with the narrowest gap, if that is much less than its bound.
std::optional<Surrogate> best_surrogate(const Model& model, const Tuning& tuning) {
  std::optional<Surrogate> best;
  for (const Row row : bounded_sums(model)) {
    for (const BoundedSum& sum : sides_of(model.weighted[row.index])) {
      const auto is_other = [&](Row origin, const NormalRow&) { return origin != row; };
      std::optional<Prices> prices = find_prices(
          model, {sum.terms, is_other, tuning.relaxation.effort_for(sum.terms.size())}, tuning);
      if (!prices) continue;
      Surrogate found{row, sum, std::move(*prices)};
      if (found.gap_share() < (best ? best->gap_share() : tuning.relaxation.widest_useful_gap))
        best = std::move(found);
    }
  }
  return best;
}

Proof::Id certify(Proof& proof, const Model& model, const Surrogate& surrogate) {
  const Proof::Id before = proof.latest();
  Proof::Sum sum;
  sum.add(certify_side(proof, model.weighted[surrogate.row.index], surrogate.sum),
          surrogate.prices.bound.scale);
  for (const auto& [row, origin, price] : surrogate.prices.rows) sum.add(row.recall(proof), price);
  const Proof::Id last_row = proof.latest();
  const Proof::Id within_gap = proof.derive(sum);
  proof.erase_between(before, last_row);
  return within_gap;
}

}  // namespace

Facts relaxation_pass(const PassInput& input, const Facts& /*known*/) {
  const Tuning& tuning = input.context.tuning;
  const auto surrogate = input.weighted_too ? best_surrogate(input.model, tuning) : std::nullopt;
  if (!surrogate) return {};
  std::vector<Row> reason{surrogate->row};
  for (const auto& priced : surrogate->prices.rows) reason.push_back(priced.origin);
  Proof* const proof = input.context.proof;
  const Proof::Id within_gap = proof != nullptr ? certify(*proof, input.model, *surrogate) : 0;
  const Wide gap = surrogate->gap;
  if (gap < 0) return {{Fact::NoSolution(), "there is no solution", reason}};

  const Wide part = gap / tuning.relaxation.resolution + 1;
  std::vector<Lit> fixed;
  std::vector<WeightedLit> terms;
  Inequality rounded{{}, -gap};
  for (const auto [cost, costly] : surrogate->prices.bound.costs) {
    if (cost > gap) {
      fixed.push_back(~costly);
      if (proof != nullptr) proof->propagated(std::array{~costly}, {&within_gap, 1});
    } else if (cost >= part) {
      terms.push_back({static_cast<Weight>(cost / part), costly});
      rounded.add(-(cost / part) * part, costly);
    }
  }
  if (proof != nullptr) {
    const Proof::Id weakened = proof->implied(rounded, within_gap);
    proof->derive(Proof::Sum(weakened).divide(part));
    proof->erase(std::array{within_gap, weakened});
  }

  Facts facts;
  std::ranges::sort(fixed);
  if (!fixed.empty()) {
    facts.push_back({Fact::Fixed{fixed},
                     fmt::format("{} of the variables can have only one value", fixed.size()),
                     reason});
  }
  if (const auto bound = static_cast<Weight>(gap / part); !terms.empty()) {
    facts.push_back({Fact::ImpliedSum{terms, bound},
                     fmt::format("a sum of {} literals is at most {}", terms.size(), bound),
                     reason});
  }
  return facts;
}

}  // namespace amk
