#include <amk/encoders/weighted/verifier.hpp>
#include <amk/engine/user_encoder/verify_program.hpp>
#include <amk/problems/random.hpp>

#include <numeric>

namespace amk {
namespace {

constexpr int most_exhausted_inputs = 3;
constexpr Weight most_exhausted_weight = 3;
constexpr std::array<std::size_t, 8> seeded_weight_ranges{3, 3, 6, 6, 12, 12, 40, 100};

struct Sum {
  std::vector<Weight> weights;
  Weight bound;
};

/// amk asks only for bounds that each weight fits in, and that all together break.
std::pair<Weight, Weight> bounds_asked(const std::vector<Weight>& weights) {
  return {std::ranges::max(weights), std::reduce(weights.begin(), weights.end()) - 1};
}

/// Counts through the lists of light weights, as an odometer does.
bool advance(std::vector<Weight>& weights) {
  for (Weight& weight : weights) {
    if (++weight <= most_exhausted_weight) return true;
    weight = 1;
  }
  return false;
}

std::vector<Sum> sums_to_try(int n, Random& random) {
  std::vector<Sum> sums;
  std::vector<Weight> weights(static_cast<std::size_t>(n), 1);
  while (n <= most_exhausted_inputs && advance(weights)) {
    const auto [least, most] = bounds_asked(weights);
    for (Weight bound = least; bound <= most; ++bound) sums.push_back({weights, bound});
  }
  for (const std::size_t range : seeded_weight_ranges) {
    // A bound that some of the weights reach exactly, so that being off by one would show.
    Weight reached = 0;
    for (Weight& weight : weights) {
      weight = static_cast<Weight>(1 + random.below(range));
      if (random.below(2) == 0) reached += weight;
    }
    const auto [least, most] = bounds_asked(weights);
    sums.push_back({weights, std::clamp(reached - Weight{random.below(2) == 0}, least, most)});
  }
  std::ranges::stable_sort(sums, {},
                           [](const Sum& sum) { return bounds_asked(sum.weights).second; });
  return sums;
}

void verify_sum(EncoderProgram& program, const Sum& sum, Findings& findings) {
  Model model;
  std::vector<WeightedLit> terms;
  terms.reserve(sum.weights.size());
  for (const Weight weight : sum.weights) terms.push_back({weight, Lit(++model.variables)});
  model.weighted.add(sum_at_most(sum.bound, terms));
  const ClauseStencil stencil = program.run({model.variables, sum.bound, sum.weights});
  verify_meaning(model, stencil.clauses, stencil.variables, findings);
  verify_propagation(model, stencil.clauses, stencil.variables, findings);
}

}  // namespace

Findings verify_program(EncoderProgram& program, int max_n) {
  Findings findings;
  for (int n = 2; n <= max_n; ++n) {
    for (int k = 1; k < n && findings.fault.empty(); ++k) {
      const ClauseStencil stencil = program.run({n, k});
      verify_formula({n, 0, k}, stencil.clauses, stencil.variables, findings);
    }
  }
  return findings;
}

Findings verify_weighted_program(EncoderProgram& program, int max_n) {
  Random random(1);
  Findings findings;
  for (int n = 2; n <= max_n; ++n) {
    for (const Sum& sum : sums_to_try(n, random)) {
      if (findings.fault.empty()) verify_sum(program, sum, findings);
    }
  }
  return findings;
}

}  // namespace amk
