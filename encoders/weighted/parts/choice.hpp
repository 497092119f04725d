#pragma once

#include <amk/encoders/weighted/parts/scheme.hpp>

#include <map>

namespace amk::weighted {

/// Plans each sum with the named encoding, or with the one that suits it.
class Choice {
 public:
  struct Planned {
    const WeightedEncoding* encoding;
    Scheme* scheme;
    std::uint64_t clauses;
  };

  explicit Choice(const WeightedEncoding* named) : named_(named) {}

  /// Throws TooLarge past `max_weighted_clauses`.
  Planned plan(const NormalForm& sum);

 private:
  Planned plan_with(const WeightedEncoding& encoding, const NormalForm& sum, std::uint64_t effort);
  Planned choose(const NormalForm& sum);

  const WeightedEncoding* named_;
  std::map<const WeightedEncoding*, std::unique_ptr<Scheme>> schemes_;
};

/// Throws TooLarge for a constraint past `max_weighted_clauses`.
[[noreturn]] void refuse(std::string_view encoding);

}  // namespace amk::weighted
