#include <amk/encoders/cardinality/encoder.hpp>
#include <amk/encoders/cardinality/scheme.hpp>
#include <amk/problems/inequalities.hpp>

#include <cstdlib>
#include <string>

namespace amk {
namespace {

/// Not inlined, nor is certify(), so that a short constraint without a proof pays nothing for them.
[[gnu::noinline]] void start_bound(const Constraint& bound, Meanings& meanings) {
  meanings.start_bound(recall_side(*meanings.proof(), at_most_side(bound)), bound.guard);
}

}  // namespace

Encoder::Encoder(const Encoding& encoding)
    : encoding_(&encoding), scheme_(encoding.make_scheme(encoding.name)) {}
Encoder::Encoder(Encoder&&) noexcept = default;
Encoder& Encoder::operator=(Encoder&&) noexcept = default;
Encoder::~Encoder() = default;

FormulaSize Encoder::size(const Shape& shape) {
  if (shape.n < 0 || shape.n > max_constraint_literals) {
    throw LimitError("a constraint has " + std::to_string(shape.n) +
                     " literals, and the limit is " + std::to_string(max_constraint_literals));
  }
  if (!accepts(shape)) {
    throw InputError(std::string(encoding_->name) + " is an at-most-one encoding and cannot say " +
                     to_string(shape) + "; " + std::string(default_encoding().name) +
                     " takes any bound");
  }
  Cost total = shape.impossible()
                   ? Cost::prohibitions(1, 0)
                   : cost(shape.n, shape.most_true()) + cost(shape.n, shape.most_false());
  if (shape.guarded) total.literals = saturating_add(total.literals, total.bounds);
  return {total.aux_vars, total.clauses, total.literals};
}

inline Cost Encoder::cost(std::int64_t n, std::int64_t k) {
  if (k == n) return {};
  if (k == 0) return Cost::prohibitions(n, 1);
  if (is_clause(n, k)) return Cost::prohibitions(1, static_cast<int>(n));
  const std::pair key(static_cast<int>(n), static_cast<int>(k));
  if (const auto known = costs_.find(key); known != costs_.end()) return known->second;
  return costs_.emplace(key, scheme_->cost(key.first, key.second)).first->second;
}

void Encoder::encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink) {
  const Shape shape = Shape::of(constraint);
  const std::uint64_t aux_vars = size(shape).aux_vars;
  int highest = constraint.guard ? constraint.guard->var().number() : 0;
  for (const Lit lit : constraint.literals) highest = std::max(highest, std::abs(lit.dimacs()));
  if (highest > 0) pool.claim(Var(highest));
  pool.next_block(aux_vars);  // throws now, before anything is written
  if (sink.proof() != nullptr) return certify(constraint, pool, sink);
  write(constraint, shape, {sink, pool, constraint.guard});
}

[[gnu::noinline]] void Encoder::certify(const Constraint& constraint, VariablePool& pool,
                                        ClauseSink& sink) {
  require_certified(*encoding_);
  Meanings meanings(sink);
  const Shape shape = Shape::of(constraint);
  if (shape.impossible()) {
    Proof& proof = *sink.proof();
    const Proof::Id at_least = recall_side(proof, at_least_side(constraint));
    proof.derive(Proof::Sum(at_least).add(recall_side(proof, at_most_side(constraint))));
  }
  write(constraint, shape, {meanings, pool, constraint.guard});
  meanings.finish();
}

inline void Encoder::write(const Constraint& constraint, const Shape& shape, Builder&& out) {
  if (shape.impossible()) return out.forbid();
  write(constraint.literals, shape.most_true(), out);
  if (shape.at_least <= 0) return;
  negations_.assign(constraint.literals.begin(), constraint.literals.end());
  for (Lit& lit : negations_) lit = ~lit;
  write(negations_, shape.most_false(), out);
}

inline void Encoder::write(std::span<const Lit> x, std::int64_t k, Builder& out) {
  if (k == std::ssize(x)) return;
  if (k == 0) {
    for (const Lit lit : x) out.forbid(lit);
    return;
  }
  if (is_clause(std::ssize(x), k)) return out.forbid_all(x);
  if (out.meanings()) start_bound({x, 0, k, out.guard()}, *out.meanings());
  scheme_->write(Lits(x), static_cast<int>(k), out);
}

}  // namespace amk
