#pragma once

#include <amk/cnf/literal.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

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
    std::int32_t* const start = room(words);
    commit(start + words, clauses);
    return start;
  }

  /// The same in two steps, for a writer that learns where its clauses end as it writes them. It
  /// may ask for `spare_words` more than it fills, and a store that was reserved will still not
  /// grow.
  std::int32_t* room(std::size_t words) {
    if (static_cast<std::size_t>(limit_ - cursor_) < words) [[unlikely]] {
      make_room(words);
    }
    return cursor_;
  }
  void commit(std::int32_t* end, std::uint64_t clauses) {
    cursor_ = end;
    clauses_ += clauses;
  }
  static constexpr std::size_t spare_words = 16;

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

/// Hands clauses on, a buffer at a time. The last ones stay in the buffer until flush().
class BufferedSink : public ClauseSink {
 public:
  /// Is given whole clauses, and may change them.
  using Drain = std::function<void(std::span<std::int32_t> words)>;

  explicit BufferedSink(Drain drain) : drain_(std::move(drain)) {}
  void flush();

 private:
  void make_room(std::size_t words) final;

  Drain drain_;
  std::vector<std::int32_t> buffer_;
};

}  // namespace amk
