#pragma once

#include <amk/cnf/clause_sink.hpp>
#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/cardinality/cost.hpp>
#include <amk/encoders/cardinality/encoding.hpp>
#include <amk/encoders/cardinality/shape.hpp>

#include <map>

namespace amk {

class Builder;

/// The most literals in one constraint. It keeps every size but Naive's within 64 bits.
inline constexpr int max_constraint_literals = 1'000'000'000;

/// Encodes constraints with one encoding. Keep it for many constraints: it reuses its plans.
/// Encoders share nothing, so each thread can have its own.
class Encoder {
 public:
  /// `encoding` must outlive the encoder, as the table's entries do.
  explicit Encoder(const Encoding& encoding = default_encoding());
  Encoder(Encoder&&) noexcept;
  Encoder& operator=(Encoder&&) noexcept;
  ~Encoder();

  const Encoding& encoding() const { return *encoding_; }

  /// False where an at-most-one encoding meets another bound; size() and encode() then throw
  /// InputError.
  bool accepts(const Shape& shape) const { return shape.within(encoding_->max_k); }
  bool accepts(const Constraint& constraint) const { return accepts(Shape::of(constraint)); }

  /// Exactly what encode() will write, without building it.
  FormulaSize size(const Shape& shape);
  FormulaSize size(const Constraint& constraint) { return size(Shape::of(constraint)); }

  /// Claims the constraint's variables in `pool`, then draws its own from there. If there are too
  /// few left, throws LimitError before it writes anything.
  void encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink);

 private:
  // Both are for at most k of n. They settle the trivial bounds, and hand the others to the scheme.
  Cost cost(std::int64_t n, std::int64_t k);
  void write(std::span<const Lit> x, std::int64_t k, Builder& out);

  void write(const Constraint& constraint, const Shape& shape, Builder&& out);
  void certify(const Constraint& constraint, VariablePool& pool, ClauseSink& sink);
  /// An encoding for any bound keeps its own form at k = n-1, so that its published size holds.
  bool is_clause(std::int64_t n, std::int64_t k) const { return k == n - 1 && encoding_->max_k; }

  const Encoding* encoding_;
  std::unique_ptr<Scheme> scheme_;
  std::map<std::pair<int, int>, Cost> costs_;
  std::vector<Lit> negations_;
};

}  // namespace amk
