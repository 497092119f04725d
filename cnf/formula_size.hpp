#pragma once

#include <cstdint>
#include <limits>

namespace amk {

/// Counts stop here rather than wrap.
inline constexpr std::uint64_t uncountable = std::numeric_limits<std::uint64_t>::max();

/// The largest formula that the programs build unless told otherwise: about 1 GB when stored.
inline constexpr std::uint64_t default_max_literals = 200'000'000;

constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a > uncountable - b ? uncountable : a + b;
}

constexpr std::uint64_t saturating_multiply(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? uncountable : product;
}

struct FormulaSize {
  std::uint64_t aux_vars = 0;
  std::uint64_t clauses = 0;
  std::uint64_t literals = 0;

  constexpr FormulaSize& operator+=(const FormulaSize& other) {
    aux_vars = saturating_add(aux_vars, other.aux_vars);
    clauses = saturating_add(clauses, other.clauses);
    literals = saturating_add(literals, other.literals);
    return *this;
  }
  friend constexpr bool operator==(const FormulaSize&, const FormulaSize&) = default;
};

/// Stands for a size that was not worked out, as it is past a limit.
inline constexpr FormulaSize oversized{uncountable, uncountable, uncountable};

/// Throws a LimitError that tells the size, if it is past the limit.
void require_within(const FormulaSize& size, std::uint64_t max_literals);

}  // namespace amk
