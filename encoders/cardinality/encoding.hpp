#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace amk {

class Scheme;

/// One way to turn at-most-k into clauses.
struct Encoding {
  std::string_view name;
  /// 1 for an at-most-one encoding; none if any bound will do.
  std::optional<int> max_k;
  bool arc_consistent;
  std::string_view paper;
  /// Is given the name, as users' programs all share one maker.
  std::unique_ptr<Scheme> (*make_scheme)(std::string_view name);
  /// If it cannot write a proof: the name of the most similar encoding that can.
  std::string_view nearest_certified = {};

  bool is_certified() const { return nearest_certified.empty(); }
};

/// The table that the programs, the verifier and the tests read.
std::span<const Encoding> encodings();

/// Matches in any letter case. Throws an InputError that lists the choices.
const Encoding& find_encoding(std::string_view name);

const Encoding& default_encoding();

}  // namespace amk
