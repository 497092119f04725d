#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/variable_pool.hpp>
#include <amk/problems/weighted_constraint.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace amk {

class SumTree;
namespace weighted {
class Scheme;
class BoundScheme;
}  // namespace weighted

/// One way to turn "these weights add up to at most a bound" into clauses.
struct WeightedEncoding {
  std::string_view name;
  bool arc_consistent;
  std::string_view paper;
  /// For a fixed bound; null if the encoding is only for an objective.
  std::unique_ptr<weighted::Scheme> (*make_scheme)(std::string_view name);
  /// For bounds that change; null if the encoding is only for a fixed one.
  std::unique_ptr<weighted::BoundScheme> (*make_bound_scheme)(const SumTree&, Weight highest,
                                                              VariablePool&, ClauseSink&) = nullptr;
  /// As in Encoding.
  std::string_view nearest_certified = {};

  bool is_certified() const { return nearest_certified.empty(); }
};

/// One that can bound a sum again and again without encoding it again.
using IncrementalEncoding = WeightedEncoding;

/// The table's entries for a fixed bound, and those for bounds that change.
std::span<const WeightedEncoding> weighted_encodings();
std::span<const IncrementalEncoding> incremental_encodings();

/// Both match in any letter case, and throw an InputError that lists the choices.
const WeightedEncoding& find_weighted_encoding(std::string_view name);
const IncrementalEncoding& find_incremental_encoding(std::string_view name);

/// The last resort where size is the limit: it grows only with the weights' digits.
const WeightedEncoding& smallest_weighted_encoding();

}  // namespace amk
