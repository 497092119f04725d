#pragma once

#include <amk/cnf/clause_store.hpp>
#include <amk/cnf/errors.hpp>
#include <amk/encoders/cardinality/proof/inference.hpp>

#include <memory>

namespace amk {

/// Certifies an encoding. It stands between the encoding and a sink that has a proof. The encoding
/// writes its clauses here as ever, and says what each new variable means: mostly "this partial sum
/// is at least that". pass_on() then derives each clause from the meanings of its literals, after
/// Gocht, Martins, Nordström and Oertel, "Certified CNF translations for pseudo-Boolean solving"
/// (2022). A clause that needs no adding up is left to unit propagation.
class Meanings final : public ClauseStore, public Subtotals {
 public:
  struct Meaning {
    Subtotal number;
    Wide value;
    Proof::Definition definition;
  };

  explicit Meanings(ClauseSink& sink);
  /// Null if the sink has no proof.
  static std::unique_ptr<Meanings> before(ClauseSink& sink) {
    return sink.proof() != nullptr ? std::make_unique<Meanings>(sink) : nullptr;
  }
  /// Null for any other sink.
  static Meanings* of_sink(ClauseSink& sink) {
    return sink.proof() != nullptr ? dynamic_cast<Meanings*>(&sink) : nullptr;
  }

  /// The one that it stands before.
  ClauseSink& sink() const { return sink_; }

  /// The literal, of a new variable, is true exactly where the number is `value` or more.
  const Meaning& define(Lit literal, Subtotal number, Wide value);
  const Meaning* meaning_of(Lit literal) const;
  /// It is true exactly where one of `causes` is. The id says that it is within their count.
  Proof::Id define_any(Lit literal, std::span<const Lit> causes);
  /// The bits of an adder of two or three inputs; one that has no variable is made up.
  Equation define_adder(std::span<const Lit> inputs, std::optional<Lit> odd,
                        std::optional<Lit> carry);
  /// Defines `carry` as "`sum` is `radix` or more", and returns what it leaves of the sum. The id
  /// says that this and `radix` times the carry are within the sum's leaves.
  std::pair<Subtotal, Proof::Id> define_carry(Lit carry, Subtotal sum, Wide radix);
  /// Where the premise is true, unit propagation brings the number's leaves to `value`.
  void note(Lit premise, Subtotal number, Wide value);

  /// The proof's word for the bound that is being encoded: a sum of literals is at most so much,
  /// where the guard is true.
  void start_bound(Proof::Id bound, std::optional<Lit> guard);
  /// Adds an inequality to the bound, so that it speaks of new variables in place of old ones.
  void substitute(Proof::Id id, Wide times = 1) { substitutions_.add(id, times); }
  /// Derives the bound as it stands.
  Proof::Id bound();
  /// The bound says that the leaves of `total` come to `most` at most. Each long partial sum learns
  /// that too, for short derivations.
  void limit(Subtotal total, Wide most);
  /// Another inequality says so, with no guard. It takes the place of the number's last limit.
  void tighten(Subtotal total, Wide most, Proof::Id id);

  Proof::Id derive(std::span<const Lit> clause);
  /// Derives the clauses that were written here, and moves them to the sink.
  void pass_on();
  /// Spares from finish() the steps that were taken since pass_on().
  void keep_steps() { kept_ = steps_.latest(); }
  /// Passes the last clauses on, and erases all steps but the clauses.
  void finish();

 private:
  ClauseSink& sink_;
  Inference inference_{*this};
  std::unordered_map<int, Meaning> meanings_;
  Proof::Id bound_ = 0;
  std::optional<Lit> guard_;
  Proof::Sum substitutions_;
  /// The latest step that is to stay.
  Proof::Id kept_;
  /// Runs of steps to erase: those after the first id, up to the second.
  std::vector<std::pair<Proof::Id, Proof::Id>> scaffolding_;
};

/// For a table's entry. Throws an InputError that names the nearest choice.
void require_certified(const auto& encoding) {
  if (encoding.is_certified()) return;
  throw InputError(std::string(encoding.name) + " cannot write a proof; " +
                   std::string(encoding.nearest_certified) + " can");
}

/// The id of a row's side, or 0 if it says nothing.
Proof::Id recall_side(Proof& proof, const Inequality& side);

}  // namespace amk
