#include <amk/encoders/cardinality/encoder.hpp>
#include <amk/encoders/cardinality/scheme.hpp>
#include <amk/problems/inequalities.hpp>

#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace amk {

/// Settles the trivial bounds, and hands the others to the scheme.
class Encoder::State {
 public:
  explicit State(const Encoding& encoding)
      : scheme_(encoding.make_scheme ? encoding.make_scheme()
                                     : encoding.make_named_scheme(encoding.name)),
        any_bound_(!encoding.max_k) {}

  Cost cost(int n, int k) {
    if (k == n) return {};
    if (k == 0) return Cost::prohibitions(n, 1);
    if (is_clause(n, k)) return Cost::prohibitions(1, n);
    const auto known = costs_.find({n, k});
    if (known != costs_.end()) return known->second;
    return costs_.emplace(std::pair(n, k), scheme_->cost(n, k)).first->second;
  }

  /// Apart from write(), so that a short constraint without a proof pays nothing for it.
  [[gnu::noinline]] void certify(const Constraint& constraint, const Shape& shape, int used,
                                 ClauseSink& sink) {
    Meanings meanings(sink);
    Builder out(meanings, used, constraint.guard);
    if (shape.impossible()) {
      Proof& proof = *sink.proof();
      const Proof::Id at_least = recall_side(proof, at_least_side(constraint));
      proof.derive(Proof::Sum(at_least).add(recall_side(proof, at_most_side(constraint))));
    }
    write(constraint, shape, out);
    meanings.finish();
  }

  void write(const Constraint& constraint, const Shape& shape, Builder& out) {
    if (shape.impossible()) return out.forbid();
    write(constraint.literals, static_cast<int>(shape.most_true()), out);
    if (shape.at_least > 0)
      write(negated(constraint.literals), static_cast<int>(shape.most_false()), out);
  }

 private:
  [[gnu::noinline]] static void start_bound(const Constraint& bound, Meanings& meanings) {
    meanings.start_bound(recall_side(*meanings.proof(), at_most_side(bound)), bound.guard);
  }

  void write(std::span<const Lit> x, int k, Builder& out) {
    const int n = static_cast<int>(x.size());
    if (k == n) return;
    if (k == 0) {
      for (const Lit lit : x) out.forbid(lit);
    } else if (is_clause(n, k)) {
      out.forbid_all(x);
    } else {
      if (out.meanings()) start_bound({x, 0, k, out.guard()}, *out.meanings());
      scheme_->write({x.data(), n}, k, out);
    }
  }

  std::span<const Lit> negated(std::span<const Lit> x) {
    negations_.assign(x.begin(), x.end());
    for (Lit& lit : negations_) lit = ~lit;
    return negations_;
  }

  // An encoding for any bound keeps its own form at k = n-1, so that its published size holds.
  bool is_clause(int n, int k) const { return k == n - 1 && !any_bound_; }

  std::unique_ptr<Scheme> scheme_;
  bool any_bound_;
  std::map<std::pair<int, int>, Cost> costs_;
  std::vector<Lit> negations_;
};

Encoder::Encoder(const Encoding& encoding) : encoding_(&encoding) {}
Encoder::Encoder(Encoder&&) noexcept = default;
Encoder& Encoder::operator=(Encoder&&) noexcept = default;
Encoder::~Encoder() = default;

Encoder::State& Encoder::state() {
  if (!state_) state_ = std::make_unique<State>(*encoding_);
  return *state_;
}

bool Encoder::accepts(const Shape& shape) const {
  return !encoding_->max_k || shape.within(*encoding_->max_k);
}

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
  const int n = static_cast<int>(shape.n);
  Cost cost = shape.impossible() ? Cost::prohibitions(1, 0)
                                 : state().cost(n, static_cast<int>(shape.most_true())) +
                                       state().cost(n, static_cast<int>(shape.most_false()));
  if (shape.guarded) cost.literals = saturating_add(cost.literals, cost.bounds);
  return {cost.aux_vars, cost.clauses, cost.literals};
}

void Encoder::encode(const Constraint& constraint, VariablePool& pool, ClauseSink& sink) {
  const Shape shape = Shape::of(constraint);
  const std::uint64_t aux_vars = size(shape).aux_vars;
  int highest = constraint.guard ? constraint.guard->var().number() : 0;
  for (const Lit lit : constraint.literals) highest = std::max(highest, std::abs(lit.dimacs()));
  if (highest > 0) pool.claim(Var(highest));
  const int used = pool.used();
  pool.fresh_block(aux_vars);
  if (sink.proof() != nullptr) [[unlikely]] {
    require_certified(*encoding_);
    return state().certify(constraint, shape, used, sink);
  }
  Builder out(sink, used, constraint.guard);
  state().write(constraint, shape, out);
  assert(out.used() == pool.used());
}

}  // namespace amk
