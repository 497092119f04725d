#pragma once

#include <amk/bench/cases/amk_cases.hpp>

namespace amk {

/// A cautious rate for encoding a formula and then hashing or writing it.
inline constexpr double literals_per_second = 2e7;

struct Contender {
  Policy policy;
  /// None for Native.
  std::optional<FormulaSize> size;

  std::string name() const { return policy.name(); }
};

struct Field {
  /// The most promising first.
  std::vector<Contender> contenders;
  std::vector<std::string> too_large;
  /// Each with the contender whose formula it would repeat.
  std::vector<std::pair<std::string, std::string>> repeats;
};

struct FieldRules {
  SolverSpec solver;
  /// Empty for all.
  std::vector<std::string> encodings;
  std::vector<Order> orders;
  std::uint64_t seed = 1;
  std::uint64_t max_literals = default_max_literals;
};

/// Who races on this model. Formulas are compared for repeats until `seconds` are used up.
Field choose_field(const Model& model, const FieldRules& rules, double seconds);

/// The model's size, and the shapes of its constraints, in a sentence.
std::string describe(const Model& model);

}  // namespace amk
