#pragma once

#include <amk/cnf/variable_pool.hpp>
#include <amk/encoders/cardinality/proof/meanings.hpp>

#include <optional>
#include <span>

namespace amk {

/// A run of literals, indexed as the papers do it: by a signed number.
class Lits {
 public:
  Lits(const Lit* first, int size) : first_(first), size_(size) {}

  int size() const { return size_; }
  Lit operator[](int index) const {
    assert(0 <= index && index < size_);
    return first_[index];
  }
  std::span<const Lit> all() const { return {first_, static_cast<std::size_t>(size_)}; }
  Lits first(int count) const { return {first_, count}; }
  Lits from(int index) const { return {first_ + index, size_ - index}; }

 private:
  const Lit* first_;
  int size_;
};

/// Consecutive new variables.
class Fresh {
 public:
  explicit Fresh(int before = 0) : before_(before) {}
  Lit operator[](int index) const { return Lit(before_ + index + 1); }

 private:
  int before_;
};

/// Writes implications into room that was set aside for them, with no check per clause.
class Batch {
 public:
  explicit Batch(std::int32_t* out) : out_(out) {}

  void imply(Lit a, Lit result) { put(~a, result); }
  void imply(Lit a, Lit b, Lit result) { put(~a, ~b, result); }
  void imply(Lit a, Lit b, Lit c, Lit result) { put(~a, ~b, ~c, result); }

 private:
  template <class... Literals>
  void put(Literals... lits) {
    ((*out_++ = lits.dimacs()), ...);
    *out_++ = 0;
  }

  std::int32_t* out_;
};

/// What an encoding writes with. Implications define variables, and can be met whatever the inputs
/// are. Prohibitions state the bound, so they alone get the guard; a broken bound then propagates
/// to the guard.
class Builder {
 public:
  /// New variables start above `used`; the caller has made sure that there are enough.
  Builder(ClauseSink& sink, int used, std::optional<Lit> guard)
      : sink_(sink), meanings_(Meanings::of_sink(sink)), used_(used), guard_(guard) {}

  std::optional<Lit> guard() const { return guard_; }
  ClauseSink& sink() const { return sink_; }
  /// Null unless there is a proof. Then each new variable must get its meaning here.
  Meanings* meanings() const { return meanings_; }
  int used() const { return used_; }
  Lit fresh() { return Lit(++used_); }
  Fresh fresh(int count) {
    used_ += count;
    return Fresh(used_ - count);
  }

  /// All but the last of the literals together imply the last.
  template <class... Literals>
  void imply(Literals... lits) {
    Batch(sink_.append(sizeof...(lits) + 1, 1)).imply(lits...);
  }
  /// Any other clause that only defines variables.
  template <class... Literals>
  void define(Literals... lits) {
    sink_.add(lits...);
  }

  /// Room for exactly this many implications of two, three and four literals. Fill it before
  /// writing anything else.
  Batch batch(int binary, int ternary, int quaternary = 0) {
    const std::int64_t words = 3LL * binary + 4LL * ternary + 5LL * quaternary;
    const std::int64_t clauses = std::int64_t{binary} + ternary + quaternary;
    return Batch(
        sink_.append(static_cast<std::size_t>(words), static_cast<std::uint64_t>(clauses)));
  }

  /// Not all of the literals are true.
  template <class... Literals>
  void forbid(Literals... lits) {
    if (guard_) [[unlikely]] {
      sink_.add(~lits..., ~*guard_);
    } else {
      sink_.add(~lits...);
    }
  }
  void forbid_all(std::span<const Lit> lits) {
    std::int32_t* out = sink_.append(lits.size() + (guard_ ? 2 : 1), 1);
    for (const Lit lit : lits) *out++ = -lit.dimacs();
    if (guard_) *out++ = -guard_->dimacs();
    *out = 0;
  }

  /// Room for finished clauses, whose prohibitions the caller has guarded.
  std::int32_t* append(std::size_t words, std::uint64_t clauses) {
    return sink_.append(words, clauses);
  }

 private:
  ClauseSink& sink_;
  Meanings* meanings_;
  int used_;
  std::optional<Lit> guard_;
};

}  // namespace amk
