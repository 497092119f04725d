#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace amk {

namespace weighted {
class Scheme;
}

/// One way to turn "these weights add up to at most a bound" into clauses.
struct WeightedEncoding {
  std::string_view name;
  bool arc_consistent;
  std::string_view paper;
  std::unique_ptr<weighted::Scheme> (*make_scheme)();
  /// As in Encoding.
  std::unique_ptr<weighted::Scheme> (*make_named_scheme)(std::string_view name) = nullptr;
};

/// The table that the programs, the verifier and the tests read.
std::span<const WeightedEncoding> weighted_encodings();

/// Matches in any letter case. Throws an InputError that lists the choices.
const WeightedEncoding& find_weighted_encoding(std::string_view name);

/// The last resort where size is the limit: it grows only with the weights' digits.
const WeightedEncoding& smallest_weighted_encoding();

}  // namespace amk
