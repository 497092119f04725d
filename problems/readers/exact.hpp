#pragma once

// Arithmetic on a file's numbers, which may have any length.

#include <amk/problems/general_row.hpp>

#include <boost/multiprecision/cpp_int.hpp>

namespace amk {

using Exact = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

/// The divisor is positive.
inline Exact rounded_down(const Exact& number, const Exact& divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

inline Exact sum_of_sizes(std::span<const Exact> weights) {
  Exact total = 0;
  for (const Exact& weight : weights) total += abs(weight);
  return total;
}

/// Returns that factor, or 1 if all weights are 0.
inline Exact divide_by_common_factor(std::span<Exact> weights) {
  Exact factor = 0;
  for (const Exact& weight : weights) {
    if (factor != 1) factor = gcd(factor, abs(weight));
  }
  if (factor <= 1) return 1;
  for (Exact& weight : weights) weight /= factor;
  return factor;
}

/// Gives the row's terms these weights, as long numbers if they are past the limit.
inline void set_numbers(GeneralRow& row, std::span<const Exact> weights, const Exact& bound) {
  if (sum_of_sizes(weights) > max_weight_sum) {
    for (const Exact& weight : weights) row.long_numbers.push_back(weight.str());
    return row.long_numbers.push_back(bound.str());
  }
  for (std::size_t index = 0; index < weights.size(); ++index)
    row.sum.terms[index].weight = static_cast<Weight>(weights[index]);
  const Exact far = WeightedConstraint::unbounded;
  row.bound = static_cast<Weight>(std::clamp(bound, -far, far));
}

}  // namespace amk
