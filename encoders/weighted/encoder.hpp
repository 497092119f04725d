#pragma once

#include <amk/encoders/cardinality/constraint_encoder.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/encoders/weighted/groups.hpp>

namespace amk {

/// The most clauses for one bound of one weighted constraint. It also limits the partial sums and
/// the pairs of them that a plan may look at, which keeps a refusal quick.
inline constexpr std::uint64_t max_weighted_clauses = 60'000'000;

/// Thrown where a weighted constraint's formula is past a limit on size.
struct TooLarge : LimitError {
  using LimitError::LimitError;
};

/// Encodes weighted constraints. Keep it for many constraints: it reuses its plans and its memory.
///
/// With `groups`, the clauses are smaller, but say the constraint only beside the clauses and
/// cardinality constraints of the model that the groups came from.
class WeightedEncoder {
 public:
  /// Without an `encoding` it chooses one for each constraint. `cardinality` takes the constraints
  /// that turn out to be clauses or cardinality constraints.
  explicit WeightedEncoder(const WeightedEncoding* encoding = nullptr,
                           ConstraintEncoder cardinality = ConstraintEncoder());
  explicit WeightedEncoder(const WeightedEncoding& encoding) : WeightedEncoder(&encoding) {}
  WeightedEncoder(WeightedEncoder&&) noexcept;
  WeightedEncoder& operator=(WeightedEncoder&&) noexcept;
  ~WeightedEncoder();

  /// False where the constraint turns out to be one that `cardinality` does not accept.
  bool accepts(const WeightedConstraint& constraint) const;

  /// Exactly what encode() will write. It takes as long, but keeps no clause.
  FormulaSize size(const WeightedConstraint& constraint, const AtMostOneGroups* groups = nullptr);

  /// Claims the constraint's variables in `pool`, then draws its own from there. Returns the
  /// encoding that it used, or null if it needed none. After a LimitError the sink may hold some
  /// of the clauses; they rule out no solution.
  const WeightedEncoding* encode(const WeightedConstraint& constraint, VariablePool& pool,
                                 ClauseSink& sink, const AtMostOneGroups* groups = nullptr);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace amk
