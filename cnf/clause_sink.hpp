#pragma once

#include <amk/cnf/literal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace amk {

class Proof;

/// Where clauses go: a flat buffer of DIMACS numbers, each clause closed by 0. Adding a clause
/// makes no virtual call until the buffer is full; then a subclass grows or drains it.
class ClauseSink {
 public:
  ClauseSink(const ClauseSink&) = delete;
  ClauseSink& operator=(const ClauseSink&) = delete;
  virtual ~ClauseSink() = default;

  template <std::convertible_to<Lit>... Lits>
  void add(Lits... lits) {
    std::int32_t* out = append(sizeof...(lits) + 1, 1);
    ((*out++ = Lit(lits).dimacs()), ...);
    *out = 0;
  }

  void add(std::span<const Lit> clause) {
    std::int32_t* out = append(clause.size() + 1, 1);
    for (const Lit lit : clause) *out++ = lit.dimacs();
    *out = 0;
  }

  /// Copies whole clauses, each closed by 0.
  void add_clauses(std::span<const std::int32_t> words);

  /// Room for `words` numbers, which the caller must fill with exactly `clauses` whole clauses.
  std::int32_t* append(std::size_t words, std::uint64_t clauses) {
    if (static_cast<std::size_t>(limit_ - cursor_) < words) [[unlikely]] {
      make_room(words);
    }
    std::int32_t* const start = cursor_;
    cursor_ += words;
    clauses_ += clauses;
    return start;
  }

  std::uint64_t clauses() const { return clauses_; }

  /// If there is one, whoever adds a clause also derives it there.
  Proof* proof() const { return proof_; }
  void certify_in(Proof* proof) { proof_ = proof; }

 protected:
  ClauseSink() = default;

  /// Leaves at least `words` free between cursor_ and limit_.
  virtual void make_room(std::size_t words) = 0;

  std::int32_t* cursor_ = nullptr;
  std::int32_t* limit_ = nullptr;
  std::uint64_t clauses_ = 0;
  Proof* proof_ = nullptr;
};

}  // namespace amk
