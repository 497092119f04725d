#pragma once

#include <amk/cnf/errors.hpp>
#include <amk/cnf/formula_size.hpp>
#include <amk/encoders/cardinality/builder.hpp>
#include <amk/encoders/weighted/encoding.hpp>
#include <amk/encoders/weighted/incremental/sum_tree.hpp>
#include <amk/encoders/weighted/normal_form.hpp>

namespace amk::weighted {

/// The steps of a proof that say a PositiveSum's two bounds.
struct Sides {
  Proof::Id at_most = 0;
  Proof::Id at_least = 0;
};

/// A weighted encoding at work: it holds one plan, and keeps its memory between constraints. It may
/// assume a simplified form with two groups or more.
class Scheme {
 public:
  virtual ~Scheme() = default;

  /// Returns about how many clauses write() will write. It may give up with `uncountable` once the
  /// plan has taken more than `effort` steps, each of which would be a clause if nothing merged.
  virtual std::uint64_t plan(const NormalForm& sum, std::uint64_t effort) = 0;
  /// Writes the last plan, which must be that of `sum`.
  virtual void write(const NormalForm& sum, Builder& out) = 0;
  /// Writes both bounds on one circuit, if the encoding has a way to.
  virtual bool write_range(const PositiveSum& /*sum*/, Sides /*sides*/, Builder& /*out*/) {
    return false;
  }
};

template <class Kind>
std::unique_ptr<Scheme> make_scheme(std::string_view /*name*/) {
  return std::make_unique<Kind>();
}

/// An encoding at work on one sum whose bound changes. It may assume that weights have no common
/// factor, and that 0 <= bound <= the highest bound < the sum's reach.
class BoundScheme {
 public:
  virtual ~BoundScheme() = default;
  /// As in IncrementalBound.
  virtual std::uint64_t clauses_for(Weight lowest, Weight highest, std::uint64_t limit) = 0;
  /// In a proof, `bounded` says that the tree's terms are within the bound, and the literals must
  /// be derived as units.
  virtual std::vector<Lit> at_most(Weight bound, Proof::Id bounded) = 0;
};

template <class Kind>
std::unique_ptr<BoundScheme> make_bound_scheme(const SumTree& tree, Weight highest,
                                               VariablePool& pool, ClauseSink& sink) {
  return std::make_unique<Kind>(tree, highest, pool, sink);
}

/// For a Scheme whose write() is add_up() and then forbid_above(): takes the first step once, and
/// the second for each bound, under a guard of its own. In a proof each bound is known to hold, so
/// the guards are simply true.
template <class Circuit>
class Tightening final : public BoundScheme {
 public:
  Tightening(const SumTree& tree, Weight highest, VariablePool& pool, ClauseSink& sink)
      : meanings_(Meanings::before(sink)),
        sink_(meanings_ ? *meanings_ : sink),
        circuit_(tree, highest, pool, sink_),
        pool_(pool) {}

  std::uint64_t clauses_for(Weight /*lowest*/, Weight /*highest*/, std::uint64_t limit) override {
    return saturating_add(circuit_.plan_for_any_bound(limit), 1);
  }

  std::vector<Lit> at_most(Weight bound, Proof::Id bounded) override {
    if (!within_highest_) {
      if (circuit_.plan_for_any_bound(uncountable) == uncountable) {
        throw LimitError("a partial sum of the objective has too many values");
      }
      within_highest_ = new_guard();
      Builder within(sink_, pool_, within_highest_);
      circuit_.add_up(within);
    }
    const Lit holds = new_guard();
    Builder out(sink_, pool_, holds);
    out.imply(holds, *within_highest_);
    circuit_.forbid_above(bound, out);
    if (meanings_) {
      circuit_.tighten(bound, bounded, *meanings_);
      meanings_->pass_on();
    }
    return {holds};
  }

 private:
  Lit new_guard() {
    const Lit guard = pool_.fresh();
    if (meanings_) sink_.proof()->redundant({{{1, guard}}, 1}, {&guard, 1});
    return guard;
  }

  std::unique_ptr<Meanings> meanings_;
  ClauseSink& sink_;
  Circuit circuit_;
  VariablePool& pool_;
  /// Guards what add_up() prohibits.
  std::optional<Lit> within_highest_;
};

}  // namespace amk::weighted
